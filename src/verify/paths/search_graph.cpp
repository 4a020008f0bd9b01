#include "verify/paths/search_graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sluice::verify {

std::span<const SitedArc> at_site(std::span<const SitedArc> arcs, Index site) {
  const auto is_before = [](const SitedArc& a, const SitedArc& b) { return a.site < b.site; };
  const auto [first, last] =
      std::equal_range(arcs.begin(), arcs.end(), SitedArc{site, 0, 0}, is_before);
  return {first, last};
}

std::span<const SitedArc> from_vertex(std::span<const SitedArc> arcs, Index site, Index from) {
  const auto [first, last] = std::equal_range(arcs.begin(), arcs.end(), SitedArc{site, from, 0});
  return {first, last};
}

SearchGraph::SearchGraph(std::uint64_t vertices, std::span<const Edge> edges, bool backward)
    : edges_(edges), backward_(backward) {
  for (const Edge& each : edges) checked_index(each.site(), "sites");
  index_edges(vertices);
}

SearchGraph::SearchGraph(std::uint64_t vertices, std::vector<PackedEdge> edges)
    : packed_(std::move(edges)) {
  index_edges(vertices);
}

void SearchGraph::index_edges(std::uint64_t vertices) {
  first_edges_.resize(std::size_t{checked_index(vertices, "vertices")} + 1);
  const Index count = checked_index(edges_.size() + packed_.size(), "edges");
  for (Index number = 0; number < count; ++number) {
    ++first_edges_[edge(number).from + 1];
    if (const Arc each = arc(number); each.kind == EdgeKind::ret) {
      returns_.push_back({each.site, each.from, number});
    }
  }
  std::partial_sum(first_edges_.begin(), first_edges_.end(), first_edges_.begin());
  std::sort(returns_.begin(), returns_.end());
  by_target_ = make_csr(vertices, [&](auto emit) {
    for (Index number = 0; number < count; ++number) emit(edge(number).to, number);
  });
}

}  // namespace sluice::verify
