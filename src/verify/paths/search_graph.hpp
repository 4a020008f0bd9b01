#pragma once

#include <span>
#include <vector>

#include "graph/csr.hpp"
#include "verify/arc.hpp"

namespace sluice::verify {

/// An arc's number, with what is needed to find it by its site. They order by site, then by start.
struct SitedArc {
  Index site, from, number;

  bool operator<(const SitedArc& other) const {
    return std::tie(site, from) < std::tie(other.site, other.from);
  }
};

/// Those of the ascending `arcs` that have this site.
std::span<const SitedArc> at_site(std::span<const SitedArc> arcs, Index site);
/// Those that start at this vertex too.
std::span<const SitedArc> from_vertex(std::span<const SitedArc> arcs, Index site, Index from);

/// An edge in half the room of an Edge.
struct PackedEdge {
  static constexpr std::uint64_t most_sites = std::uint64_t{1} << 30;

  Index from, to;
  Index label;  ///< as in Edge, without the tag
};

/// Edges as arcs in the direction of a search, which can be followed both ways. An arc has the
/// number of its edge.
class SearchGraph {
 public:
  /// `edges` ascend by their start, and outlive it.
  SearchGraph(std::uint64_t vertices, std::span<const Edge> edges, bool backward);
  /// A forward one that owns its edges.
  SearchGraph(std::uint64_t vertices, std::vector<PackedEdge> edges);

  Index vertex_count() const { return by_target_.rows(); }
  Index arc_count() const { return static_cast<Index>(edges_.size() + packed_.size()); }
  bool is_backward() const { return backward_; }

  Arc arc(Index number) const { return backward_ ? reversed(edge(number)) : edge(number); }

  Index count_from(Index vertex) const {
    const std::vector<Index>& starts = backward_ ? by_target_.starts : first_edges_;
    return starts[vertex + 1] - starts[vertex];
  }

  /// Both call `visit(number, arc)`.
  template <class Visit>
  void for_each_from(Index vertex, Visit visit) const {
    for_each(vertex, backward_, visit);
  }
  template <class Visit>
  void for_each_into(Index vertex, Visit visit) const {
    for_each(vertex, !backward_, visit);
  }

  /// Ascending.
  std::span<const SitedArc> returns() const { return returns_; }

 private:
  Arc edge(Index number) const {
    if (edges_.empty()) {
      const auto [from, to, label] = packed_[number];
      const Edge unpacked{from, to, label};
      return {from, to, unpacked.kind(), Index(unpacked.site())};
    }
    const Edge& viewed = edges_[number];
    return {Index(viewed.from), Index(viewed.to), viewed.kind(), Index(viewed.site())};
  }

  void index_edges(std::uint64_t vertices);

  template <class Visit>
  void for_each(Index vertex, bool is_target, Visit visit) const {
    if (is_target) {
      for (const Index number : by_target_.row(vertex)) visit(number, arc(number));
    } else {
      for (Index i = first_edges_[vertex]; i < first_edges_[vertex + 1]; ++i) visit(i, arc(i));
    }
  }

  std::span<const Edge> edges_;  // either these or the packed ones are empty
  std::vector<PackedEdge> packed_;
  bool backward_ = false;
  std::vector<Index> first_edges_;  // by vertex, and one more
  Csr<> by_target_;
  std::vector<SitedArc> returns_;
};

}  // namespace sluice::verify
