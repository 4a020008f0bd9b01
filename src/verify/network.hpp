#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "support/checked.hpp"
#include "verify/whole_graph.hpp"

namespace sluice::verify {

/// An edge in the direction of the search.
struct Arc {
  Index from, to;
  EdgeKind kind;
  Index site;

  bool operator<(const Arc& other) const {
    return std::tie(from, to, kind, site) < std::tie(other.from, other.to, other.kind, other.site);
  }
};

/// The same edge, crossed the other way: a call becomes a return, and a return a call.
Arc reversed(Arc arc);

/// The edges that a search may use. Arcs are numbered in their order, which breaks ties.
class Network {
 public:
  Network(std::uint64_t vertices, std::span<const Edge> edges, bool backward,
          std::span<const VertexId> barriers);
  Network(const WholeGraph& graph, bool backward, std::span<const VertexId> barriers)
      : Network(graph.vertices.size(), graph.edges, backward, barriers) {}

  Index vertex_count() const { return static_cast<Index>(barred_.size()); }
  bool is_barrier(Index vertex) const { return barred_[vertex]; }
  const std::vector<Arc>& arcs() const { return arcs_; }
  /// A vertex's arcs are those from its first up to the next vertex's first.
  Index first_arc(Index vertex) const { return first_arcs_[vertex]; }
  std::span<const Arc> arcs_from(Index vertex) const {
    return {arcs_.data() + first_arcs_[vertex], arcs_.data() + first_arcs_[vertex + 1]};
  }

 private:
  std::vector<bool> barred_;
  std::vector<Arc> arcs_;
  std::vector<Index> first_arcs_;
};

}  // namespace sluice::verify
