// The half of a search that starts from its goals. It follows arcs in reverse and matches no calls,
// so it is cheap. What it finds leads the other half towards the goals, and keeps it away from
// vertices from which no arcs lead there.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sluice/witness.hpp"
#include "verify/paths/search_graph.hpp"

namespace sluice::verify {

class Distances {
 public:
  /// The graph outlives it.
  explicit Distances(const SearchGraph& graph)
      : graph_(graph), known_(graph.vertex_count(), no_index) {}

  /// Begins anew. It costs only as much as the last search reached. `barriers` must stay as they
  /// are.
  void restart(std::span<const Index> goals, std::span<const VertexId> barriers);
  /// Goes on until it has followed this many arcs since then.
  void widen(std::uint64_t arcs);
  bool is_complete() const { return next_ == queue_.size(); }

  /// No path to a goal is shorter, and along an arc this falls by one at most. It is `no_index` for
  /// a barrier, and if there is surely no path.
  Index at_least(Index vertex) const {
    const Index known = known_[vertex];
    return known == no_index ? beyond_ : known == barred ? no_index : known;
  }

 private:
  static constexpr Index barred = no_index - 1;

  void reach(Index vertex, Index distance);

  const SearchGraph& graph_;
  std::vector<Index> known_;  // by vertex
  std::span<const VertexId> barriers_;
  std::vector<Index> queue_;  // all that was reached, nearest first
  std::size_t next_ = 0;
  std::uint64_t followed_ = 0;
  Index beyond_ = 0;  // for the vertices that were not
};

/// Calls `attempt(steps)` until that has a value, with ever more steps and ever wider distances. So
/// neither half of a search does much more work than the other.
template <class Attempt>
auto search_from_both_ends(Distances& distances, Attempt attempt) {
  constexpr std::uint64_t first_steps = 8, arcs_per_step = 16;  // which take about as long
  for (std::uint64_t steps = first_steps;; steps *= 4) {
    distances.widen(arcs_per_step * steps);
    if (auto outcome = attempt(distances.is_complete() ? uncountable : steps)) {
      return std::move(*outcome);
    }
  }
}

}  // namespace sluice::verify
