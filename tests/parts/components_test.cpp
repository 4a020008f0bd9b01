#include "graph/components.hpp"

#include <random>

#include <gtest/gtest.h>

namespace sluice::test {
namespace {

using Matrix = std::vector<std::vector<bool>>;

Csr<> random_graph(std::mt19937_64& random, Index nodes) {
  Csr<> graph;
  for (Index node = 0; node < nodes; ++node, graph.end_row()) {
    for (std::uint64_t left = random() % 4; left > 0; --left) {
      graph.items.push_back(static_cast<Index>(random() % nodes));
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
    const Csr<> graph = random_graph(random, nodes);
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

}  // namespace
}  // namespace sluice::test
