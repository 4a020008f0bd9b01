#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "parallel/collectives.hpp"
#include "sluice/graph.hpp"

namespace sluice::test {

using Pairs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

/// Collective. Vertices named 0 to `vertices` - 1, with a flow edge for each pair.
Graph graph_of(const Communicator& ranks, std::uint64_t vertices, const Pairs& pairs);

/// Collective. Has sources, sinks and every kind of edge.
Graph mixed_graph(const Communicator& ranks, std::uint64_t vertices);

/// Collective. All the ranks' items, in rank order.
template <class Item>
std::vector<Item> joined(const Communicator& ranks, const std::vector<Item>& own) {
  return all_gather<Item>(ranks, own).items;
}

}  // namespace sluice::test
