#include "findings/graph_parts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "parallel/host_memory.hpp"
#include "sluice/error.hpp"
#include "support/release.hpp"

namespace sluice::findings {
namespace {

Index packed_label_of(const Edge& edge) {
  if (edge.site() >= verify::PackedEdge::most_sites) {
    throw Error(Fault::out_of_resource, "the graph has more than the 2^30 sites that report takes",
                "Use 'sluice show' and 'sluice explain'.");
  }
  return static_cast<Index>(Edge::label_of(edge.kind(), edge.site()));
}

}  // namespace

std::vector<Index> GraphPart::numbers_of(std::span<const VertexId> wanted) const {
  std::vector<Index> numbers;
  for (const VertexId vertex : wanted) {
    const auto found = std::lower_bound(vertices.begin(), vertices.end(), vertex);
    if (found == vertices.end() || *found != vertex) continue;
    numbers.push_back(static_cast<Index>(found - vertices.begin()));
  }
  return numbers;
}

GraphParts::GraphParts(const SourceMap& map, const EdgeStream& edges)
    : map_(map), edges_(edges), part_of_rule_(map.rules.size()), edge_counts_(map.rules.size()) {
  std::iota(part_of_rule_.begin(), part_of_rule_.end(), 0);
  edges([&](std::span<const Edge> piece) {
    for (const Edge& edge : piece) {
      const std::uint32_t part = part_of(edge.from), other = part_of(edge.to);
      ++edge_counts_[part];
      if (other == part) continue;
      std::ranges::replace(part_of_rule_, other, part);
      edge_counts_[part] += edge_counts_[other];
    }
  });
}

GraphPart GraphParts::copy(std::uint32_t part) const {
  return_freed_memory();  // of the names, or of the last part and its search
  std::vector<Index> vertices;
  std::vector<Index> numbers(checked_index(map_.vertices.size(), "vertices"), no_index);
  for (Index vertex = 0; vertex < numbers.size(); ++vertex) {
    if (part_of(vertex) != part) continue;
    numbers[vertex] = static_cast<Index>(vertices.size());
    vertices.push_back(vertex);
  }
  std::vector<verify::PackedEdge> edges;
  edges.reserve(edge_counts_[part]);
  edges_([&](std::span<const Edge> piece) {
    for (const Edge& edge : piece) {
      if (numbers[edge.from] == no_index) continue;
      edges.push_back({numbers[edge.from], numbers[edge.to], packed_label_of(edge)});
    }
  });
  release(numbers);
  verify::SearchGraph graph(vertices.size(), std::move(edges));
  return_freed_memory();  // of the pieces
  return {std::move(vertices), std::move(graph)};
}

}  // namespace sluice::findings
