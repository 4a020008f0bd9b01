#include "baseline/graph.hpp"

#include <numeric>
#include <utility>

#include "baseline/words.hpp"

namespace baseline {

Adjacency::Adjacency(Vertex vertices, const std::vector<Edge>& edges)
    : starts_(std::size_t{vertices} + 1), arcs_(edges.size()) {
  if (!std::in_range<std::uint32_t>(edges.size())) throw std::runtime_error("too many edges");
  for (const Edge& edge : edges) ++starts_[edge.from];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t left = edges.size(); left > 0; --left) {
    const Edge& edge = edges[left - 1];
    arcs_[--starts_[edge.from]] = {edge.to, edge.site};
  }
}

void Graph::name(Vertex vertex) {
  if (vertex >= named.size()) named.resize(std::size_t{vertex} + 1);
  named[vertex] = true;
}

void Graph::reverse() {
  for (std::vector<Edge>* edges : {&flows, &calls, &returns, &jumps}) {
    for (Edge& edge : *edges) std::swap(edge.from, edge.to);
  }
  calls.swap(returns);
}

Graph read_graph(const std::string& path) {
  Graph graph;
  for_each_line(path, [&](Words words) {
    const Vertex from = number(words.next());
    const Vertex to = number(words.next());
    const std::string_view label = words.next();
    graph.name(from);
    graph.name(to);
    if (label == "a") {
      graph.flows.push_back({from, to});
    } else if (label == "call_i") {
      graph.calls.push_back({from, to, number(words.next())});
    } else if (label == "ret_i") {
      graph.returns.push_back({from, to, number(words.next())});
    } else if (label == "jump") {
      graph.jumps.push_back({from, to});
    } else if (label != "src") {
      throw std::runtime_error("unknown label '" + std::string(label) + "'");
    }
  });
  return graph;
}

}  // namespace baseline
