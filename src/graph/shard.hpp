#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "graph/local_ids.hpp"
#include "graph/placement.hpp"
#include "model/graph_data.hpp"
#include "parallel/grid.hpp"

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
  LocalIds vertices;
  std::deque<Arc> flows, jumps;  // deques grow without a second copy
  std::deque<SiteArc> calls, returns;
};

/// Collective over the grid. This rank's shard, without the edges of barriers.
Shard make_shard(const Grid& grid, std::span<const Edge> own_edges, const Placement& placement,
                 bool backward);

}  // namespace sluice
