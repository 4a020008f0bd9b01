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
  Network(const WholeGraph& graph, bool backward, std::span<const VertexId> barriers);

  Index vertex_count() const { return static_cast<Index>(barred_.size()); }
  bool is_barrier(Index vertex) const { return barred_[vertex]; }
  const std::vector<Arc>& arcs() const { return arcs_; }
  /// A vertex's arcs are those from its first up to the next vertex's first.
  Index first_arc(Index vertex) const { return first_arcs_[vertex]; }

 private:
  std::vector<bool> barred_;
  std::vector<Arc> arcs_;
  std::vector<Index> first_arcs_;
};

}  // namespace sluice::verify
