#include "passes/plain_graphs.hpp"

#include <algorithm>
#include <utility>

#include "support/grain.hpp"

namespace sluice::test {

std::vector<Index> graph_sizes() {
  std::vector<Index> sizes;
  for (Index size = 0; size < 300; size += 1 + size / 6) sizes.push_back(size);
  sizes.push_back(3 * cpu_grain.items_per_task + 5);
  return sizes;
}

Rows random_graph(std::mt19937_64& random, Index nodes) {
  const Index islands = 1 + nodes / 150;
  Rows graph(nodes);
  for (Index node = 0; node < nodes; ++node) {
    for (std::uint64_t left = random() % 4; left > 0; --left) {
      const auto next = static_cast<Index>(random() % nodes / islands * islands + node % islands);
      if (next < nodes) graph[node].push_back(next);
    }
  }
  return graph;
}

Problem as_flows(const Rows& graph) {
  Problem problem{graph.size()};
  for (Index node = 0; node < graph.size(); ++node) {
    for (const Index next : graph[node]) problem.edges.push_back({node, next});
  }
  return problem;
}

Rows closure_of(const Rows& graph) {
  Rows closure(graph.size());
  std::vector<Index> last_start(graph.size(), no_index);
  for (Index start = 0; start < graph.size(); ++start) {
    std::vector<Index>& found = closure[start] = {start};
    last_start[start] = start;
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const Index next : graph[found[i]]) {
        if (std::exchange(last_start[next], start) != start) found.push_back(next);
      }
    }
  }
  return sorted(std::move(closure));
}

bool reaches(const Rows& closure, Index from, Index to) {
  return std::binary_search(closure[from].begin(), closure[from].end(), to);
}

std::vector<Index> leaders_of(const Rows& closure) {
  std::vector<Index> leaders(closure.size());
  for (Index node = 0; node < closure.size(); ++node) {
    leaders[node] = *std::find_if(closure[node].begin(), closure[node].end(),
                                  [&](Index other) { return reaches(closure, other, node); });
  }
  return leaders;
}

Rows sorted(Rows lists) {
  for (std::vector<Index>& list : lists) std::sort(list.begin(), list.end());
  return lists;
}

Rows without_repeats(Rows lists) {
  lists = sorted(std::move(lists));
  for (std::vector<Index>& list : lists)
    list.erase(std::unique(list.begin(), list.end()), list.end());
  return lists;
}

Shard shard_of(const Problem& problem, const Communicator& sharers) {
  Shard shard{
      LocalIds(Blocks::even(problem.vertices, sharers.size()), sharers.rank()), {}, {}, {}, {}};
  for (const TestEdge& edge : problem.edges) {
    if (!shard.vertices.owns(edge.from)) continue;
    const Index from = shard.vertices.of(edge.from), to = shard.vertices.of(edge.to);
    if (has_site(edge.kind)) {
      (edge.kind == EdgeKind::call ? shard.calls : shard.returns).push_back({from, to, edge.site});
    } else {
      (edge.kind == EdgeKind::flow ? shard.flows : shard.jumps).push_back({from, to});
    }
  }
  return shard;
}

}  // namespace sluice::test
