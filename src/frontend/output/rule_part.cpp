#include "frontend/output/rule_part.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "graph/csr.hpp"

namespace sluice::frontend {
namespace {

using Edge = ValueFlow::Edge;
using Id = ValueFlow::Id;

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

/// Most vertices have few edges, so once those are grouped by their start, little is left to sort.
std::vector<Edge> sort_distinct(const std::vector<Edge>& edges, std::size_t vertices) {
  std::vector<Edge> sorted = make_csr<Edge>(vertices, [&](auto emit) {
                               for (const Edge& edge : edges) emit(edge.from, edge);
                             }).items;
  const auto key = [](const Edge& it) { return std::tie(it.from, it.to, it.kind, it.site); };
  for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
    last =
        std::find_if(first, sorted.end(), [&](const Edge& it) { return it.from != first->from; });
    std::ranges::sort(first, last, {}, key);
  }
  sorted.erase(std::unique(sorted.begin(), sorted.end(),
                           [&](const Edge& a, const Edge& b) { return key(a) == key(b); }),
               sorted.end());
  return sorted;
}

}  // namespace

RuleParts::RuleParts(const ValueFlow& flow, bool keeps_all)
    : flow_(flow), successors_(flow.vertices.size(), flow.edges, true) {
  if (!keeps_all) predecessors_.emplace(flow.vertices.size(), flow.edges, false);
  for (const ValueFlow::Vertex& vertex : flow.vertices) {
    is_hidden_.push_back(vertex.label == 0 && vertex.doubt == 0);
  }
}

std::vector<Edge> RuleParts::edges_of(const ValueFlow::Marks& marks) const {
  if (predecessors_ && marks.sinks.empty()) return {};
  const std::vector<bool> is_reached = successors_.reach(marks.sources, marks.cuts);
  const std::vector<bool> is_needed =
      predecessors_ ? predecessors_->reach(marks.sinks, marks.cuts) : is_reached;
  std::vector<Edge> edges;
  edges.reserve(flow_.edges.size());
  for (const Edge& edge : flow_.edges) {
    if (is_reached[edge.from] && is_needed[edge.to]) edges.push_back(edge);
  }

  std::vector<bool> is_hidden = is_hidden_;
  for (const Id vertex : marks.sources) is_hidden[vertex] = false;
  for (const Id vertex : marks.sinks) is_hidden[vertex] = false;
  merge_hidden(edges, is_hidden, &Edge::to, &Edge::from);
  merge_hidden(edges, is_hidden, &Edge::from, &Edge::to);
  return sort_distinct(edges, flow_.vertices.size());
}

}  // namespace sluice::frontend
