#pragma once

#include <cstdint>
#include <vector>

#include "graph/partition_level.hpp"

namespace sluice::partition {

/// Where a level's own nodes are in the next level.
struct Membership {
  std::vector<std::uint64_t> clusters;
  std::vector<std::uint64_t> offsets;  ///< the vertices that come before the node in its cluster
};

/// Collective. Groups nodes that are tightly linked, up to `size_limit` vertices in a group.
/// Clusters are numbered from 0, roughly in the order of their nodes.
Membership find_clusters(const Level& level, std::uint64_t size_limit);

}  // namespace sluice::partition
