// Inclusion-based points-to analysis, after Andersen, solved in waves: merge the cycles of copies,
// then pass the sets on in topological order (Pereira and Berlin, 2009).
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "frontend/analysis/sets.hpp"
#include "frontend/analysis/targets.hpp"

namespace sluice::frontend {

/// A node is something that holds pointers: a variable, or a target in memory.
class PointsTo {
 public:
  struct Constraint {
    enum class Kind : std::uint8_t { field, shift, widen, load, store };
    Kind kind;
    Index other;  ///< the node that gets the result, or for a store the one that is stored
    Index layout = 0;
    std::uint64_t offset = 0;

    auto operator<=>(const Constraint&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  PointsTo(Targets& targets, Sets& sets) : targets_(targets), sets_(sets) {}

  /// Returns the first.
  Index add_nodes(std::size_t count);
  void add_target(Index node, Index target) { absorb(node, sets_.of({target})); }
  void add_copy(Index to, Index from);
  /// For a pointer that no wave has seen yet.
  void add_constraint(Index pointer, Constraint constraint);

  /// False if there was nothing left to do.
  bool run_wave();

  Set targets_of(Index node) { return nodes_[leader(node)].targets; }
  /// The targets of the pointers that are stored at an unshifted target.
  Set stored_at(Index target);

 private:
  struct Node {
    Index leader;
    Set targets = empty_set;
    Set passed_on = empty_set;
    std::vector<Index> copies{};
    std::vector<Constraint> constraints{};
  };

  Index leader(Index node);
  Index content_of(Index target);
  void absorb(Index node, Set targets);
  /// Returns the leaders, each before those that copy it.
  std::vector<Index> merge_cycles();
  void pass_on(Index node);
  Set move(Set targets, Constraint by);

  Targets& targets_;
  Sets& sets_;
  std::vector<Node> nodes_;
  std::vector<Index> contents_;  // by target: the node of the unshifted one
  std::unordered_set<std::uint64_t> copies_;
  std::map<std::pair<Set, Constraint>, Set> moves_;
};

}  // namespace sluice::frontend
