// The graph has a shard on each rank.
#include <map>
#include <utility>

#include "harness/world.hpp"
#include "passes/condensed_flows.hpp"

namespace sluice::test {
namespace {

struct PlainRows {
  std::vector<Index> of_vertex, in_graph_order, level_starts;
};

/// For the vertices of one shard, numbered from its first.
PlainRows number_plainly(const Rows& graph, Range own) {
  Rows inner(own.size());
  for (Index vertex = 0; vertex < own.size(); ++vertex) {
    for (const Index next : graph[own.begin + vertex]) {
      if (own.contains(next)) inner[vertex].push_back(Index(next - own.begin));
    }
  }
  const std::vector<Index> leaders = leaders_of(closure_of(inner));
  std::vector<Index> levels(own.size());
  for (bool has_risen = true; std::exchange(has_risen, false);) {
    for (Index vertex = 0; vertex < own.size(); ++vertex) {
      for (const Index next : inner[vertex]) {
        const Index from = leaders[vertex], to = leaders[next];
        if (from == to || levels[to] > levels[from]) continue;
        levels[to] = levels[from] + 1;
        has_risen = true;
      }
    }
  }

  PlainRows plain;
  std::map<std::pair<Index, Index>, Index> rows;  // by (level, leader)
  for (const Index leader : leaders) rows[{levels[leader], leader}] = 0;
  Index count = 0;
  for (auto& [key, row] : rows) {
    row = count++;
    if (key.first == plain.level_starts.size()) plain.level_starts.push_back(row);
  }
  plain.level_starts.push_back(count);
  for (Index vertex = 0; vertex < own.size(); ++vertex) {
    plain.of_vertex.push_back(rows.at({levels[leaders[vertex]], leaders[vertex]}));
    if (leaders[vertex] == vertex) plain.in_graph_order.push_back(plain.of_vertex.back());
  }
  return plain;
}

void expect_rows(const CondensedFlows& found, const PlainRows& plain) {
  std::vector<Index> of_vertex = to_host(found.rows.of_node);
  of_vertex.resize(found.shard.vertices.owned());
  EXPECT_EQ(of_vertex, plain.of_vertex);
  EXPECT_EQ(to_host(found.rows.in_graph_order), plain.in_graph_order);

  const SweptGraph& graph = found.condensed.graph;
  EXPECT_EQ(graph.inner_rows(), divide_up(plain.in_graph_order.size(), word_bits) * word_bits);
  std::vector<Index> starts = plain.level_starts, counts(graph.rows());
  starts.push_back(graph.inner_rows());
  EXPECT_EQ(to_host(found.condensed.levels.starts()), starts);
  for (const Index row : plain.of_vertex) ++counts.at(row);
  EXPECT_EQ(to_host(graph.vertex_count), counts);
}

void expect_edges(const CondensedFlows& found, const Rows& graph,
                  const std::vector<PlainRows>& plain) {
  const SweptGraph& swept = found.condensed.graph;
  std::map<std::pair<int, Index>, Index> ghost_rows;  // by (shard, row there)
  for (int shard = 0; shard < world().size(); ++shard) {
    for (const Link link : found.condensed.ghosts.row(shard))
      ghost_rows[{shard, link.remote_row}] = link.row;
  }
  EXPECT_EQ(swept.inner_rows() + ghost_rows.size(), swept.rows());

  const Blocks shards = Blocks::even(graph.size(), world().size());
  const auto row_of = [&](std::uint64_t vertex) {
    const int shard = shards.owner(vertex);
    const Index row = plain[shard].of_vertex[vertex - shards.of(shard).begin];
    return shard == world().rank() ? row : ghost_rows.at({shard, row});
  };
  Rows expected(swept.inner_rows());
  for (auto [vertex, end] = shards.of(world().rank()); vertex < end; ++vertex) {
    for (const Index next : graph[vertex]) {
      if (row_of(next) != row_of(vertex)) expected.at(row_of(vertex)).push_back(row_of(next));
    }
  }
  EXPECT_EQ(without_repeats(to_host(swept.successors)), without_repeats(expected));
}

TEST(SweptGraph, HasARowForEachComponentInTheOrderOfTheLongestPaths) {
  std::mt19937_64 random(1);
  for (const Index vertices : graph_sizes()) {
    SCOPED_TRACE(vertices);
    const Rows graph = random_graph(random, vertices);
    std::vector<PlainRows> plain(world().size());
    for (int shard = 0; shard < world().size(); ++shard) {
      plain[shard] = number_plainly(graph, Blocks::even(vertices, world().size()).of(shard));
    }
    in_each_grain([&] {
      const CondensedFlows found(graph, world());
      expect_rows(found, plain[world().rank()]);
      expect_edges(found, graph, plain);
    });
  }
}

}  // namespace
}  // namespace sluice::test
