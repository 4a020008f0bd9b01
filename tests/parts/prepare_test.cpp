#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "graph/components.hpp"
#include "prepare/level_blocks.hpp"

namespace sluice::test {
namespace {

using Matrix = std::vector<std::vector<bool>>;

Csr<> random_graph(std::mt19937_64& random, Index nodes, bool only_forward) {
  Csr<> graph;
  for (Index node = 0; node < nodes; ++node, graph.end_row()) {
    for (std::uint64_t left = random() % 4; left > 0; --left) {
      const auto next = static_cast<Index>(random() % nodes);
      if (!only_forward || next > node) graph.items.push_back(next);
    }
  }
  return graph;
}

Matrix closure(const Csr<>& graph) {
  Matrix reaches(graph.rows(), std::vector<bool>(graph.rows()));
  for (Index start = 0; start < graph.rows(); ++start) {
    for (std::vector<Index> open{start}; !open.empty();) {
      const Index node = open.back();
      open.pop_back();
      if (reaches[start][node]) continue;
      reaches[start][node] = true;
      open.insert(open.end(), graph.row(node).begin(), graph.row(node).end());
    }
  }
  return reaches;
}

TEST(Components, AreTheMutuallyReachableNodesInTopologicalOrder) {
  std::mt19937_64 random(1);
  for (Index nodes = 0; nodes < 120; ++nodes) {
    const Csr<> graph = random_graph(random, nodes, false);
    const Matrix reaches = closure(graph);
    const auto [count, component] = find_components(graph);
    for (Index u = 0; u < nodes; ++u) {
      ASSERT_LT(component[u], count);
      for (Index v = 0; v < nodes; ++v) {
        ASSERT_EQ(component[u] == component[v], reaches[u][v] && reaches[v][u]);
        ASSERT_TRUE(!reaches[u][v] || component[u] <= component[v]);
      }
    }
  }
}

// A missing wait would be a race that a run seldom shows, and a cycle would spin for ever.
TEST(LevelBlocks, WaitForEveryPredecessorAndOnlyForEarlierBlocks) {
  std::mt19937_64 random(2);
  for (const Index block_edges : {1, 5, 1000}) {
    const Csr<> graph = random_graph(random, 500, true);
    const LevelBlocks blocks = make_level_blocks(graph, graph.rows(), block_edges);
    EXPECT_EQ(blocks.predecessors.items.size(), graph.items.size());
    std::vector<Index> block_of(graph.rows(), no_index);
    std::vector<bool> is_target(graph.rows());
    for (const Index next : graph.items) is_target[next] = true;

    Index place = 0;
    for (Index block = 0; block < blocks.rows.rows(); ++block) {
      for (const Index later : blocks.dependents.row(block)) ASSERT_GT(later, block);
      for (const Index row : blocks.rows.row(block)) {
        for (const Index from : blocks.predecessors.row(place++)) {
          if (!is_target[from] || block_of[from] == block) continue;
          ASSERT_NE(block_of[from], no_index);
          ASSERT_EQ(std::ranges::count(blocks.dependents.row(block_of[from]), block), 1);
        }
        block_of[row] = block;
      }
    }
  }
}

TEST(LevelBlocks, OfOneWideLevelAreIndependent) {
  const Csr<> star = make_csr(1001, [](auto emit) {
    for (Index leaf = 1; leaf <= 1000; ++leaf) emit(0, leaf);
  });
  const LevelBlocks blocks = make_level_blocks(star, star.rows(), 100);
  EXPECT_EQ(blocks.rows.rows(), 10);
  EXPECT_TRUE(blocks.dependents.items.empty());
}

}  // namespace
}  // namespace sluice::test
