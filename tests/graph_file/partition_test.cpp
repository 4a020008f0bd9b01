#include "graph/partition.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "graph_file/samples.hpp"
#include "harness/world.hpp"

namespace sluice::test {
namespace {

/// Every vertex's slot. Fails the test unless that is a permutation, and the same on one rank.
std::vector<Slot> checked_order(std::uint64_t vertices, const Pairs& pairs, int parts) {
  std::vector<Slot> slots =
      joined(world(), partition_order(graph_of(world(), vertices, pairs).data(), parts));
  std::vector<Slot> sorted = slots, ids(vertices);
  std::sort(sorted.begin(), sorted.end());
  std::iota(ids.begin(), ids.end(), 0);
  EXPECT_TRUE(sorted == ids);
  if (world().size() > 1 && world().is_root()) {
    EXPECT_TRUE(slots == partition_order(graph_of({}, vertices, pairs).data(), parts));
  }
  return slots;
}

std::int64_t cut(const std::vector<Slot>& slots, const Pairs& pairs, int shards) {
  const Blocks blocks = Blocks::even(slots.size(), shards);
  return std::count_if(pairs.begin(), pairs.end(), [&](const auto& pair) {
    return blocks.owner(slots[pair.first]) != blocks.owner(slots[pair.second]);
  });
}

/// Renames the vertices, so that vertex order says nothing of the graph's shape.
Pairs shuffled(std::uint64_t vertices, Pairs pairs) {
  std::vector<std::uint64_t> names(vertices);
  std::iota(names.begin(), names.end(), 0);
  std::shuffle(names.begin(), names.end(), std::mt19937_64(1));
  for (auto& pair : pairs) pair = {names[pair.first], names[pair.second]};
  return pairs;
}

TEST(Partition, OrdersGraphsWithFewerVerticesThanRanksOrParts) {
  for (const int parts : {1, 2, 1024}) {
    checked_order(0, {}, parts);
    checked_order(1, {{0, 0}}, parts);
    checked_order(2, {{0, 1}, {1, 0}}, parts);
    checked_order(101, {{5, 90}}, parts);
  }
}

TEST(Partition, KeepsVerticesWithNoEdgesInVertexOrder) {
  const std::vector<Slot> slots = checked_order(70'001, {}, 4);
  EXPECT_TRUE(std::is_sorted(slots.begin(), slots.end()));
}

TEST(Partition, CutsAShuffledChainAFewTimesForEachShard) {
  constexpr std::uint64_t length = 100'000;
  Pairs chain;
  for (std::uint64_t i = 1; i < length; ++i) chain.emplace_back(i - 1, i);
  chain = shuffled(length, chain);
  const std::vector<Slot> slots = checked_order(length, chain, 8);
  for (int shards = 2; shards <= 8; ++shards) EXPECT_LE(cut(slots, chain, shards), 20 * shards);
}

TEST(Partition, CutsAShuffledGridAlongLines) {
  constexpr std::int64_t side = 200;
  Pairs grid;
  for (std::uint64_t i = 0; i < side * side; ++i) {
    if (i % side != 0) grid.emplace_back(i - 1, i);
    if (i >= side) grid.emplace_back(i - side, i);
  }
  grid = shuffled(side * side, grid);
  const std::vector<Slot> slots = checked_order(side * side, grid, 7);
  for (int shards = 2; shards <= 7; ++shards) {
    EXPECT_LE(cut(slots, grid, shards), 2 * side * (shards - 1));  // twice what stripes would cut
  }
}

TEST(Partition, KeepsHubsWithTheirLeaves) {
  constexpr std::uint64_t hubs = 6, star = 10'001;
  Pairs stars;
  for (std::uint64_t i = 0; i < hubs * star; ++i) stars.emplace_back(i, i / star * star);
  stars = shuffled(hubs * star, stars);
  const std::vector<Slot> slots = checked_order(hubs * star, stars, 6);
  for (const int shards : {2, 3, 6}) EXPECT_LE(cut(slots, stars, shards), star / 20);
}

TEST(Partition, FindsTheGroupsInAGraphWithTooManyLinksForOneRank) {
  constexpr std::uint64_t group = 1100;  // two cliques have 1.2 million links
  Pairs cliques{{0, group}};
  for (std::uint64_t i = 0; i < 2 * group; ++i) {
    for (std::uint64_t j = i / group * group; j < i; ++j) cliques.emplace_back(i, j);
  }
  cliques = shuffled(2 * group, cliques);
  EXPECT_EQ(cut(checked_order(2 * group, cliques, 2), cliques, 2), 1);
}

}  // namespace
}  // namespace sluice::test
