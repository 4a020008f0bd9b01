// The program with its calls resolved and its pointers solved.
//
// Points-to sets do not tell a function's callers apart. So small functions that handle pointers
// get an *instance* for each call, with variables and allocations of their own, as far as the
// budget goes. Every other function has one instance.
#pragma once

#include <vector>

#include "frontend/analysis/points_to.hpp"
#include "frontend/lower/program.hpp"

namespace sluice::frontend {

struct Instance {
  const Procedure* procedure;
  Index first_node;                         ///< of its variables
  Index first_object;                       ///< of the procedure's objects
  Place stub_place{};                       ///< where a stub is called
  bool is_root = false;                     ///< called from outside the program
  std::vector<std::vector<Index>> callees;  ///< instances, by call

  Place place_of(const Place& written) const { return procedure->is_stub ? stub_place : written; }
};

/// Calls `pass(argument, parameter)` and `give(returned, result)` for the variables that a call
/// joins.
template <class Pass, class Give>
void for_each_binding(const Call& call, const Procedure& callee, Pass pass, Give give) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Var parameter = i < callee.parameters.size() ? callee.parameters[i] : callee.rest;
    if (call.arguments[i] != no_var && parameter != no_var) pass(call.arguments[i], parameter);
  }
  for (std::size_t i = 0; i < call.results.size() && i < callee.results.size(); ++i) {
    give(callee.results[i], call.results[i]);
  }
}

class Instances {
 public:
  Instances(const Program& lowered, std::uint64_t budget);

  const std::vector<Instance>& all() const { return instances_; }
  /// Empty for `no_var`.
  Set targets_of(const Instance& instance, Var pointer);
  /// Calls through pointers, in the source, that lead nowhere in any instance.
  std::uint64_t unresolved_calls() const;

  const Program& program;
  Sets sets;
  Targets targets{program.layouts};
  PointsTo pointers{targets, sets};

 private:
  struct OpenCall {
    Index caller, call;
    Place place;
    Set seen = empty_set;
  };

  Index add_instance(Index procedure, const Place& place);
  void add_statements(Index instance, const std::vector<Statement>& statements);
  void add_root(Index procedure);
  void connect(const OpenCall& site, Index procedure, bool copies);
  void resolve_direct_calls();
  bool resolve_indirect_calls();
  void solve();

  std::vector<bool> is_copied_, has_instance_;  // by procedure
  std::vector<Index> common_instance_;          // likewise
  std::vector<Index> starts_;                   // by object: its first target
  std::vector<Instance> instances_;
  std::vector<OpenCall> direct_calls_;  // still to be connected
  std::vector<OpenCall> indirect_calls_;
};

}  // namespace sluice::frontend
