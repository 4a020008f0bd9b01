#include "summaries/gates.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "harness/world.hpp"
#include "passes/on_device.hpp"

namespace sluice::test {
namespace {

/// For each owned vertex, the vertex that is its gate. Each cycle decides after those that it flows
/// into, which have smaller closures.
std::vector<Index> find_gates_plainly(const Shard& shard) {
  const Index owned = shard.vertices.owned();
  Rows flows(owned);
  for (const auto [from, to] : shard.flows) {
    if (to < owned) flows[from].push_back(to);
  }
  const Rows closure = closure_of(flows);
  const std::vector<Index> leaders = leaders_of(closure);

  std::set<Index> outlets;
  for (const SiteArc& call : shard.calls) outlets.insert(leaders[call.from]);
  for (const SiteArc& back : shard.returns) outlets.insert(leaders[back.from]);
  Rows next_leaders(owned);
  for (const auto [from, to] : shard.flows) {
    if (to >= owned) {
      outlets.insert(leaders[from]);
    } else if (leaders[to] != leaders[from]) {
      next_leaders[leaders[from]].push_back(leaders[to]);
    }
  }

  std::set<std::pair<std::size_t, Index>> by_closure;
  for (const Index leader : leaders) by_closure.emplace(closure[leader].size(), leader);
  std::vector<Index> gates(owned, no_index);
  for (const auto& [size, leader] : by_closure) {
    std::set<Index> ahead;
    for (const Index next : next_leaders[leader]) ahead.insert(gates[next]);
    ahead.erase(no_index);
    if (ahead.size() == 1) gates[leader] = *ahead.begin();
    if (ahead.size() > 1 || outlets.contains(leader)) gates[leader] = leader;
  }
  for (Index vertex = 0; vertex < owned; ++vertex) gates[vertex] = gates[leaders[vertex]];
  return gates;
}

void expect_gates(const Shard& shard, const std::vector<Index>& expected) {
  const Gates gates = find_gates(DeviceShard(shard));
  const std::vector<Index> of_vertex = to_host(gates.of_vertex), vertices = to_host(gates.vertices);
  std::vector<Index> gate_vertices = of_vertex;
  for (Index& gate : gate_vertices) gate = gate == no_index ? no_index : vertices.at(gate);
  ASSERT_EQ(gate_vertices, expected);

  const Index owned = shard.vertices.owned();
  Rows flows(gates.count());
  for (const auto [from, to] : shard.flows) {
    const Index node = to < owned ? of_vertex[to] : gates.count() + (to - owned);
    if (node != no_index && node != of_vertex[from]) flows.at(of_vertex[from]).push_back(node);
  }
  EXPECT_EQ(without_repeats(to_host(gates.flows)), without_repeats(flows));
}

TEST(Gates, AreWhereAPathCanLeaveOrWhereFlowsPart) {
  std::mt19937_64 random(1);
  std::uint64_t gates = 0, behind_gates = 0, without_gates = 0;
  for (const Index vertices : graph_sizes()) {
    SCOPED_TRACE(vertices);
    Problem problem = as_flows(random_graph(random, vertices));
    for (TestEdge& edge : problem.edges) {
      if (random() % 8 == 0) edge.kind = static_cast<EdgeKind>(random() % 4);
    }
    const Shard shard = shard_of(problem, world());
    const std::vector<Index> expected = find_gates_plainly(shard);
    in_each_grain([&] { expect_gates(shard, expected); });
    for (Index vertex = 0; vertex < expected.size(); ++vertex) {
      ++(expected[vertex] == no_index ? without_gates
         : expected[vertex] == vertex ? gates
                                      : behind_gates);
    }
  }
  EXPECT_GT(std::min({gates, behind_gates, without_gates}), 100);
}

}  // namespace
}  // namespace sluice::test
