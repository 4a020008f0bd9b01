// Which successor becomes a row's parent is a heuristic, so these tests hold for any choice.
#include "prepare/forest.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "passes/condensed_flows.hpp"

namespace sluice::test {
namespace {

/// The rows by their places, with `no_index` at a place that none has.
std::vector<Index> rows_in_order(const CondensedFlows& flows) {
  QueryOrder order;
  order_rows(flows.condensed, flows.layered.nodes, flows.rows, false, order);
  std::vector<Index> rows(flows.rows.in_graph_order.size(), no_index);
  const std::vector<Index> places = to_host(order.places);
  for (Index row = 0; row < rows.size(); ++row) rows.at(places.at(row)) = row;
  return rows;
}

TEST(Forest, IsInPreOrderWithASuccessorForEachParent) {
  std::mt19937_64 random(1);
  for (const Index vertices : graph_sizes()) {
    SCOPED_TRACE(vertices);
    const Rows graph = random_graph(random, vertices);
    in_each_grain([&] {
      const CondensedFlows flows(graph, {});
      const Rows successors = to_host(flows.condensed.graph.successors);
      std::vector<Index> path;  // from a root
      for (const Index row : rows_in_order(flows)) {
        ASSERT_NE(row, no_index);
        while (!path.empty() && std::ranges::count(successors[row], path.back()) == 0)
          path.pop_back();
        ASSERT_EQ(path.empty(), successors[row].empty());
        path.push_back(row);
      }
    });
  }
}

// Threads list a row's edges in any order, yet ranks that hold one shard must order queries alike.
TEST(Forest, DoesNotDependOnTheOrderOfTheEdges) {
  std::mt19937_64 random(3);
  for (const Index vertices : graph_sizes()) {
    SCOPED_TRACE(vertices);
    Rows graph = random_graph(random, vertices);
    const std::vector<Index> first = rows_in_order(CondensedFlows(graph, {}));
    for (std::vector<Index>& row : graph) std::shuffle(row.begin(), row.end(), random);
    in_each_grain([&] { EXPECT_EQ(rows_in_order(CondensedFlows(graph, {})), first); });
  }
}

/// For a graph in which a vertex leads to at most one other, which is lower. Returns rows.
std::vector<Index> walk_plainly(const Rows& graph, const std::vector<Index>& row_of) {
  std::vector<int> sizes(graph.size(), 1);
  // The child that comes last here is taken first: the largest, and of those the lowest row.
  std::vector<std::map<std::pair<int, Index>, Index>> children(graph.size());
  std::vector<Index> open, rows;
  for (auto vertex = Index(graph.size()); vertex-- > 0;) {
    if (graph[vertex].empty()) open.push_back(vertex);
    for (const Index parent : graph[vertex]) {
      sizes[parent] += sizes[vertex];
      children[parent][{sizes[vertex], ~row_of[vertex]}] = vertex;
    }
  }
  while (!open.empty()) {
    const Index vertex = open.back();
    open.pop_back();
    rows.push_back(row_of[vertex]);
    for (const auto& [key, child] : children[vertex]) open.push_back(child);
  }
  return rows;
}

TEST(Forest, HasItsTreesInGraphOrderAndTheLargestSubtreeFirst) {
  std::mt19937_64 random(2);
  for (const Index vertices : graph_sizes()) {
    SCOPED_TRACE(vertices);
    Rows graph(vertices);
    for (Index vertex = 1; vertex < vertices; ++vertex) {
      if (random() % 20 != 0) graph[vertex] = {static_cast<Index>(random() % vertex)};
    }
    in_each_grain([&] {
      const CondensedFlows flows(graph, {});
      EXPECT_EQ(rows_in_order(flows), walk_plainly(graph, to_host(flows.rows.of_node)));
    });
  }
}

}  // namespace
}  // namespace sluice::test
