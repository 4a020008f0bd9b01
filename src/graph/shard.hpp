#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "graph/grid.hpp"
#include "graph/local_ids.hpp"
#include "graph/placement.hpp"
#include "model/graph_data.hpp"
#include "sluice/detail/buffer.hpp"

namespace sluice {

struct Arc {
  Index from, to;
};

struct SiteArc {
  Index from, to;
  std::uint64_t site;
};

/// The edges that start at one graph shard's vertices, turned in the direction of the analysis. A
/// whole graph is a shard with no ghosts.
struct Shard {
  /// `sited` of the `edges` are calls and returns.
  static double bytes(double edges, double sited) {
    return sizeof(Arc) * (edges - sited) + sizeof(SiteArc) * sited;
  }

  LocalIds vertices;
  Buffer<Arc> flows, jumps;
  Buffer<SiteArc> calls, returns;
};

/// Collective. Calls `use` equally often on every rank, with pieces of its edges as they run
/// between slots in the direction of the analysis. Those of barriers are left out.
void place_edges(const Communicator& world, std::span<const Edge> own_edges,
                 const Placement& placement, bool backward,
                 const std::function<void(std::span<const Edge>)>& use);

/// Collective over the grid. This rank's part of its crew's shard. Only the leader has the ghosts.
Shard make_shard(const Grid& grid, std::span<const Edge> own_edges, const Placement& placement,
                 bool backward);

}  // namespace sluice
