#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/partition_level.hpp"

namespace sluice::partition {

/// Orders a small graph for cutting into up to `parts` stretches, and returns each node's first
/// slot. A node takes as many slots as its size. Not collective.
std::vector<std::uint64_t> order_by_bisection(std::span<const std::uint64_t> sizes,
                                              std::span<const Link> links, int parts);

}  // namespace sluice::partition
