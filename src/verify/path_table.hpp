#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sluice/witness.hpp"
#include "support/checked.hpp"

namespace sluice::verify {

inline std::uint64_t saturating_sum(std::uint64_t first, std::uint64_t second) {
  return first > uncountable - second ? uncountable : first + second;
}

/// One arc, or a matched call: an arc into a callee, a same-level path there, and an arc back.
struct Hop {
  Index arc = no_index;
  Index inside = no_index;  ///< a path of SameLevelPaths
  Index arc_back = no_index;

  bool is_matched_call() const { return inside != no_index; }
};

/// A shorter path and one more hop, or the empty path.
struct Path {
  std::uint64_t length = 0;  ///< in arcs
  Index context = 0;         ///< paths compete only with those of the same context and end
  Index end = 0;
  Index before = no_index;
  Hop last{};
};

/// The state of Dijkstra's algorithm: the best known path for each context and end, and the queue
/// of those that are not final yet. A path is known by its index.
class PathTable {
 public:
  void start(Index context, Index vertex) { offer({.context = context, .end = vertex}); }
  /// Offers the final path `before` with a hop of `length` arcs, at least one, to `end`.
  void extend(Index before, const Hop& hop, std::uint64_t length, Index context, Index end) {
    offer({saturating_sum(paths_[before].length, length), context, end, before, hop});
  }

  /// A shortest path among those not yet taken, which is now final; `no_index` if none is left.
  Index take_shortest();

  /// `no_index` if there is none.
  Index find(Index context, Index end) const { return slots_[slot_of(context, end)]; }
  const Path& operator[](Index path) const { return paths_[path]; }
  /// Last hop first.
  std::vector<Hop> hops_back(Index path) const;

 private:
  void offer(const Path& path);
  bool wins_tie(const Path& path, const Path& rival) const;
  std::size_t slot_of(Index context, Index end) const;

  std::vector<Path> paths_;
  std::vector<Index> slots_ = std::vector(64, no_index);  // open addressing; a power of two
  std::map<std::uint64_t, std::vector<Index>> queue_;     // by length, of which few occur at once
};

}  // namespace sluice::verify
