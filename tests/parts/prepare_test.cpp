#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "graph/components.hpp"
#include "prepare/level_blocks.hpp"
#include "support/radix_sort.hpp"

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

Index stretch_of(const std::vector<Index>& starts, Index segment) {
  return Index(std::upper_bound(starts.begin(), starts.end(), segment) - starts.begin() - 1);
}

// A missing wait would be a race that a run seldom shows, and a cycle would spin for ever.
TEST(LevelBlocks, WaitForEveryPredecessorAndOnlyForEarlierBlocks) {
  std::mt19937_64 random(2);
  for (const BlockSizes sizes : {BlockSizes{1, 1}, {2, 5}, {1000, 1000}}) {
    const Csr<> graph = random_graph(random, 500, true);
    const LevelBlocks blocks = make_level_blocks(graph, graph.rows(), sizes);
    EXPECT_EQ(blocks.predecessors.items.size(), graph.items.size());
    for (Index block = 0; block < blocks.dependents.rows(); ++block) {
      for (const Index later : blocks.dependents.row(block)) ASSERT_GT(later, block);
    }
    for (Index segment = 0; segment < blocks.rows.size(); ++segment) {
      ASSERT_LE(blocks.predecessors.row(segment).size(), sizes.segment_edges);
      const Index block = stretch_of(blocks.block_starts, segment);
      for (Index source = 0; source < blocks.rows.size(); ++source) {
        if (std::ranges::count(blocks.predecessors.row(segment), blocks.rows[source]) == 0)
          continue;
        ASSERT_LT(stretch_of(blocks.level_starts, source),
                  stretch_of(blocks.level_starts, segment));
        const Index earlier = stretch_of(blocks.block_starts, source);
        ASSERT_TRUE(earlier == block ||
                    std::ranges::count(blocks.dependents.row(earlier), block) == 1);
      }
    }
  }
}

TEST(LevelBlocks, WakeTheSuccessorsOfShortRowsAndKeepThoseOfLongRowsAwake) {
  const Csr<> graph = make_csr(6, [](auto emit) {
    for (const Index leaf : {2, 3, 4}) emit(0, leaf);
    for (const Index leaf : {4, 5}) emit(1, leaf);
  });
  const LevelBlocks blocks = make_level_blocks(graph, graph.rows(), {2, 100});
  ASSERT_EQ(blocks.rows, (std::vector<Index>{2, 3, 4, 5}));
  EXPECT_EQ(blocks.sleepless, std::vector<Word>{0b0111});
  EXPECT_EQ(blocks.followers.starts, (std::vector<Index>{0, 0, 2, 2, 2, 2, 2}));
  EXPECT_EQ(blocks.followers.items, (std::vector<Index>{2, 3}));
}

TEST(LevelBlocks, OfOneWideLevelAreIndependent) {
  const Csr<> star = make_csr(1001, [](auto emit) {
    for (Index leaf = 1; leaf <= 1000; ++leaf) emit(0, leaf);
  });
  const LevelBlocks blocks = make_level_blocks(star, star.rows(), {32, 100});
  EXPECT_EQ(blocks.dependents.rows(), 10);
  EXPECT_TRUE(blocks.dependents.items.empty());
}

TEST(LevelBlocks, CutALongRowIntoEqualSegments) {
  const Csr<> funnel = make_csr(101, [](auto emit) {
    for (Index from = 0; from < 100; ++from) emit(from, 100);
  });
  const LevelBlocks blocks = make_level_blocks(funnel, funnel.rows(), {32, 10});
  EXPECT_EQ(blocks.predecessors.starts, (std::vector<Index>{0, 25, 50, 75, 100}));
  EXPECT_EQ(blocks.long_rows, std::vector<Index>{100});
}

TEST(RadixSort, EqualsAStableSort) {
  std::mt19937_64 random(3);
  for (const std::uint64_t mask : {0x0UL, 0xfUL, 0xff00000000000300UL, ~0UL}) {
    std::vector<std::pair<std::uint64_t, int>> items(1001);
    for (int i = 0; i < 1001; ++i) items[i] = {random() & mask, i};
    auto expected = items;
    std::sort(expected.begin(), expected.end());
    radix_sort(items, [](const auto& item) { return item.first; });
    EXPECT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace sluice::test
