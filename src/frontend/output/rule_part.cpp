#include "frontend/output/rule_part.hpp"

#include <numeric>

#include "graph/csr.hpp"

namespace sluice::frontend {
namespace {

using Edge = ValueFlow::Edge;
using Id = ValueFlow::Id;

std::vector<Edge> reached_edges(const ValueFlow& flow, const ValueFlow::Marks& marks) {
  enum State : std::uint8_t { unseen, reached, cut };
  std::vector<State> states(flow.vertices.size(), unseen);
  for (const Id vertex : marks.cuts) states[vertex] = cut;
  const Csr<Edge> leaving = make_csr<Edge>(states.size(), [&](auto emit) {
    for (const Edge& edge : flow.edges) {
      if (states[edge.from] != cut && states[edge.to] != cut) emit(edge.from, edge);
    }
  });

  std::vector<Edge> edges;
  std::vector<Id> pending = marks.sources;
  while (!pending.empty()) {
    const Id vertex = pending.back();
    pending.pop_back();
    for (const Edge& edge : leaving.row(vertex)) {
      edges.push_back(edge);
      if (states[edge.to] == unseen) pending.push_back(edge.to);
      states[edge.to] = reached;
    }
  }
  return edges;
}

/// Merges each hidden vertex whose edges at one end (`near`) are all flows with one neighbour
/// (`far`) into that neighbour: every path through the vertex passes the neighbour too.
void merge_hidden(std::vector<Edge>& edges, const std::vector<bool>& is_hidden, Id Edge::*near,
                  Id Edge::*far) {
  constexpr Id none = no_index, several = no_index - 1;
  std::vector<Id> neighbour(is_hidden.size(), none);
  for (const Edge& edge : edges) {
    Id& only = neighbour[edge.*near];
    const bool is_only = edge.kind == EdgeKind::flow && (only == none || only == edge.*far);
    only = is_only ? edge.*far : several;
  }

  std::vector<Id> parent(is_hidden.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto survivor = [&](Id vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (Id vertex = 0; vertex < parent.size(); ++vertex) {
    if (is_hidden[vertex] && neighbour[vertex] < several) {
      parent[vertex] = survivor(neighbour[vertex]);
    }
  }
  for (Edge& edge : edges) edge = {survivor(edge.from), survivor(edge.to), edge.kind, edge.site};
  std::erase_if(
      edges, [](const Edge& edge) { return edge.kind == EdgeKind::flow && edge.from == edge.to; });
}

}  // namespace

std::vector<Edge> edges_of_rule(const ValueFlow& flow, const ValueFlow::Marks& marks) {
  std::vector<bool> is_hidden;
  for (const ValueFlow::Vertex& vertex : flow.vertices) is_hidden.push_back(vertex.label == 0);
  for (const Id vertex : marks.sources) is_hidden[vertex] = false;
  for (const Id vertex : marks.sinks) is_hidden[vertex] = false;

  std::vector<Edge> edges = reached_edges(flow, marks);
  merge_hidden(edges, is_hidden, &Edge::to, &Edge::from);
  merge_hidden(edges, is_hidden, &Edge::from, &Edge::to);
  return edges;
}

}  // namespace sluice::frontend
