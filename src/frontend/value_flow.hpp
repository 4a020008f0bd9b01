// The analysis's result: one graph for all the rules, with each rule's marks on it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "frontend/rules.hpp"
#include "sluice/graph.hpp"

namespace llvm {
class Module;
}

namespace sluice::frontend {

/// Where something is in the source. `file` and `function` index ValueFlow::texts.
struct Place {
  std::uint32_t file = 0;  ///< the path as the debug information has it, joined to its directory
  std::uint32_t function = 0;
  std::uint32_t line = 0, column = 0;  ///< from 1; 0 if not known

  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Every order here depends on the module alone, and not on its files' paths.
struct ValueFlow {
  using Id = std::uint32_t;

  struct Vertex {
    Place place;
    /// Indexes `texts`: a few words that fit a step of a path, such as "parameter cmd of run" or
    /// "buf after strcpy". Several vertices may have the same place and label.
    std::uint32_t label;
  };
  struct Edge {
    Id from, to;
    EdgeKind kind;
    std::uint32_t site;  ///< of a call or return; indexes `sites`
  };
  /// Each list ascends, with no repeats.
  struct Marks {
    std::vector<Id> sources;  ///< no edge leads to one; one for each operand in the source code
    std::vector<Id> sinks;    ///< no edge leaves one; one for each call in the source code
    std::vector<Id> cuts;     ///< what a sanitizer has cleaned
  };

  std::vector<std::string> texts;  ///< the first is empty
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;   ///< may repeat
  std::vector<Place> sites;  ///< several may have the same place
  std::vector<Marks> marks;  ///< by rule

  /// Patterns of the RuleSet that was analysed.
  std::set<const Pattern*> matched;
  /// Calls of functions with no body, behaviour or rule, by name.
  std::map<std::string, std::uint64_t> unknown_calls;
  /// Calls through pointers that lead to no function, and inline assembly.
  std::uint64_t unresolved_calls = 0;
  std::uint64_t functions = 0;
  /// Pieces of memory that are followed in the order of the statements, and those past the budget.
  std::uint64_t ordered_cells = 0, shared_cells = 0;
};

/// Limits on the precision that is bought with a larger graph.
struct Budget {
  /// Statements that copies of small functions, one for each caller, may add.
  std::uint64_t copies = 50'000;
  /// Uses and call sites over which memory is followed in order.
  std::uint64_t memory = 250'000;
};

/// Promotes the module's locals to registers, and analyses it as a whole program.
ValueFlow analyse(llvm::Module& program, const RuleSet& rules, const Budget& budget = {});

}  // namespace sluice::frontend
