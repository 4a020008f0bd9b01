#pragma once

#include <span>
#include <vector>

#include "verify/paths/path_search.hpp"
#include "verify/paths/path_table.hpp"

namespace sluice::verify {

struct Nearest {
  PathTable paths;
  std::vector<std::vector<Index>> by_goal;  ///< outer paths, shortest first
};

/// For each goal, the shortest paths from the `count` origins that are nearest to it, and from
/// the nearest of each group. `distances` have been restarted for the same goals.
Nearest find_nearest(const SearchGraph& graph, Distances& distances, Matching matching,
                     const Origins& origins, std::span<const Index> goals, Index count,
                     Tolls tolls = {}, Groups groups = {});

}  // namespace sluice::verify
