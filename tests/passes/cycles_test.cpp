#include "device/cycles.hpp"

#include <algorithm>
#include <numeric>

#include "passes/on_device.hpp"

namespace sluice::test {
namespace {

/// A node ends with the bits of all the nodes that reach it.
struct Union {
  KOKKOS_FUNCTION static void merge(Index& into, Index bits) { atomic::set_bits(into, bits); }
  KOKKOS_FUNCTION static Index finish(Index /*node*/, Index& bits) { return bits; }
};

/// Counts the paths that end at a node, so a step that is early, lost or repeated shows.
struct Paths {
  KOKKOS_FUNCTION static void merge(Index& into, Index paths) { atomic::add(into, paths); }
  KOKKOS_FUNCTION static Index finish(Index /*node*/, Index& paths) { return ++paths; }
};

std::vector<Index> on_or_after_cycles(const Rows& graph, const Rows& closure) {
  Rows found(1);
  for (Index node = 0; node < graph.size(); ++node) {
    const auto leads_back = [&](Index next) { return reaches(closure, next, node); };
    if (std::none_of(graph[node].begin(), graph[node].end(), leads_back)) continue;
    found[0].insert(found[0].end(), closure[node].begin(), closure[node].end());
  }
  return without_repeats(found)[0];
}

TEST(Peel, FinishesEachNodeOnceAndAfterItsPredecessors) {
  std::mt19937_64 random(1);
  for (const Index nodes : graph_sizes()) {
    SCOPED_TRACE(nodes);
    Rows graph = random_graph(random, nodes);
    std::vector<Index> expected(nodes);
    for (Index node = 0; node < nodes; ++node) {
      graph[0].push_back(node);  // more work at once than a thread keeps to itself
      std::erase_if(graph[node], [&](Index next) { return next <= node; });
    }
    for (Index node = 0; node < nodes; ++node) {
      ++expected[node];
      for (const Index next : graph[node]) expected[next] += expected[node];
    }
    in_each_grain_and_crew([&] {
      const DeviceArray<Index> paths = to_device(std::vector<Index>(nodes));
      EXPECT_EQ(peel<Paths>(to_device(graph), paths).size(), 0);
      EXPECT_EQ(to_host(paths), expected);
    });
  }
}

TEST(Peel, LeavesWhatLiesOnOrAfterACycle) {
  std::mt19937_64 random(2);
  for (const Index nodes : graph_sizes()) {
    SCOPED_TRACE(nodes);
    const Rows graph = random_graph(random, nodes);
    const std::vector<Index> expected = on_or_after_cycles(graph, closure_of(graph));
    in_each_grain_and_crew([&] {
      const DeviceArray<Index> paths = to_device(std::vector<Index>(nodes));
      EXPECT_EQ(to_host(peel<Paths>(to_device(graph), paths)), expected);
    });
  }
}

TEST(FindLeaders, GivesTheLowestNodeOfEachComponent) {
  std::mt19937_64 random(3);
  for (const Index nodes : graph_sizes()) {
    SCOPED_TRACE(nodes);
    const Rows graph = random_graph(random, nodes), closure = closure_of(graph);
    const std::vector<Index> expected = leaders_of(closure);
    std::vector<Index> all(nodes);
    std::iota(all.begin(), all.end(), 0);
    for (const std::vector<Index>& suspects : {on_or_after_cycles(graph, closure), all}) {
      in_each_grain_and_crew([&] {
        EXPECT_EQ(to_host(find_leaders(to_device(graph), to_device(suspects))), expected);
      });
    }
  }
}

TEST(Carry, BringsEachValueToAllThatItsNodeReaches) {
  std::mt19937_64 random(4);
  for (const Index nodes : graph_sizes()) {
    SCOPED_TRACE(nodes);
    const Rows graph = random_graph(random, nodes), closure = closure_of(graph);
    std::vector<Index> own(nodes), expected(nodes);
    for (Index node = 0; node < nodes; ++node) {
      if (random() % 4 == 0) own[node] = Index{1} << random() % 32;
      for (const Index reached : closure[node]) expected[reached] |= own[node];
    }
    in_each_grain_and_crew([&] {
      const DeviceArray<Index> values = to_device(own);
      const Cycles cycles = carry<Union>(to_device(graph), values);
      EXPECT_EQ(to_host(values), expected);
      EXPECT_EQ(to_host(cycles.leaders), leaders_of(closure));
      EXPECT_EQ(cycles.suspects, on_or_after_cycles(graph, closure).size());
    });
  }
}

}  // namespace
}  // namespace sluice::test
