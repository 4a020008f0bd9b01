#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sluice/analysis.hpp"
#include "verify/network.hpp"
#include "verify/same_level_paths.hpp"

namespace sluice::verify {

/// A path whose matched calls are single hops.
struct Outline {
  std::uint64_t length = 0;
  std::vector<Hop> hops_back;  ///< last hop first
  Index origin = 0;
};

/// Shortest paths in one network, under any matching.
class PathSearch {
 public:
  explicit PathSearch(Network network) : network_(std::move(network)) {}

  std::optional<Outline> shortest(Index from, Index to, Matching matching);
  /// An origin is a set of vertices. For each goal, the shortest paths from the `count` origins
  /// that are nearest to it, shortest first.
  std::vector<std::vector<Outline>> nearest(const std::vector<std::vector<Index>>& origins,
                                            std::span<const Index> goals, Index count,
                                            Matching matching);

  const Network& network() const { return network_; }
  /// What the matched calls of an outline refer to.
  const PathTable& insides() const { return same_level_->paths; }

 private:
  Network network_;
  std::optional<SameLevelPaths> same_level_;  // found when first needed
};

}  // namespace sluice::verify
