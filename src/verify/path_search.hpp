#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "sluice/analysis.hpp"
#include "verify/network.hpp"
#include "verify/same_level_paths.hpp"

namespace sluice::verify {

/// A path whose matched calls are single steps.
struct Outline {
  std::uint64_t length = 0;
  std::vector<Step> steps_back;  ///< last step first
};

/// Shortest paths in one network, under any matching.
class PathSearch {
 public:
  explicit PathSearch(Network network) : network_(std::move(network)) {}

  std::optional<Outline> shortest(Index from, Index to, Matching matching);

  const Network& network() const { return network_; }
  /// What the matched calls of an outline refer to.
  const PathTable& insides() const { return same_level_->paths; }

 private:
  Network network_;
  std::optional<SameLevelPaths> same_level_;  // found when first needed
};

}  // namespace sluice::verify
