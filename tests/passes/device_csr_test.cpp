#include <algorithm>
#include <functional>

#include "passes/on_device.hpp"

namespace sluice::test {
namespace {

DeviceCsr<> reversed(const DeviceCsr<>& graph) {
  return gather_rows(
      "test::reversed", graph.rows(), graph.rows(), KOKKOS_LAMBDA(Index node, const Emit<>& emit) {
        for (const Index next : graph.row(node)) emit(next, node);
      });
}

TEST(GatherRows, GivesEachRowItsItems) {
  std::mt19937_64 random(1);
  for (const Index nodes : graph_sizes()) {
    SCOPED_TRACE(nodes);
    Rows graph = random_graph(random, nodes), expected(nodes);
    for (Index node = 0; node < nodes; ++node) {
      if (random() % 2 == 0) graph[node].push_back(nodes / 2);  // all threads fill this row
      for (const Index next : graph[node]) expected[next].push_back(node);
    }
    in_each_grain_and_crew(
        [&] { EXPECT_EQ(sorted(to_host(reversed(to_device(graph)))), expected); });
  }
}

struct Complement {
  KOKKOS_FUNCTION Index operator()(Index item) const { return ~item; }
};

void sort_descending(const DeviceCsr<>& rows) {
  for_each(
      "test::sort", rows.rows(),
      KOKKOS_LAMBDA(Index row) { sort_row(rows.row(row), Complement()); });
}

TEST(SortRow, SortsByTheKey) {
  std::mt19937_64 random(2);
  Rows rows;
  for (const Index length : graph_sizes()) {
    for (const Index limit : {Index{3}, no_index}) {
      for (Index& item : rows.emplace_back(length)) item = static_cast<Index>(random() % limit);
    }
  }
  Rows expected = rows;
  for (std::vector<Index>& row : expected) std::sort(row.begin(), row.end(), std::greater());
  in_each_grain_and_crew([&] {
    const DeviceCsr<> on_device = to_device(rows);
    sort_descending(on_device);
    EXPECT_EQ(to_host(on_device), expected);
  });
}

}  // namespace
}  // namespace sluice::test
