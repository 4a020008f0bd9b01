// Graphs on the host, and slow but evident ways to answer questions about them.
#pragma once

#include <random>
#include <vector>

#include "graph/shard.hpp"
#include "solver/problem.hpp"

namespace sluice::test {

/// A list for each node or row.
using Rows = std::vector<std::vector<Index>>;

/// From nothing to several of a CPU's tasks.
std::vector<Index> graph_sizes();

/// Has loops and repeated edges. A large one is made of interleaved islands, which keeps its
/// closure small while every thread works on every island.
Rows random_graph(std::mt19937_64& random, Index nodes);

/// Flows along the edges of a graph.
Problem as_flows(const Rows& graph);

/// For each node, the nodes that it reaches, itself included; ascending.
Rows closure_of(const Rows& graph);
bool reaches(const Rows& closure, Index from, Index to);

/// For each node, the lowest one that it reaches and is reached by.
std::vector<Index> leaders_of(const Rows& closure);

Rows sorted(Rows lists);
/// Sorted too.
Rows without_repeats(Rows lists);

/// This rank's shard, when the vertices are cut evenly in their order.
Shard shard_of(const Problem& problem, const Communicator& sharers);

}  // namespace sluice::test
