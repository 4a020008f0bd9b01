#pragma once

#include <cstdint>
#include <vector>

#include "graph/local_ids.hpp"
#include "graph/placement.hpp"
#include "model/listed_vertices.hpp"
#include "parallel/grid.hpp"
#include "prepare/swept_graph.hpp"

namespace sluice {

/// This shard's members of a list of vertices whose reach is reported one by one, such as sinks.
struct Watch {
  std::vector<std::uint64_t> places;  ///< in the whole list; ascending
  std::vector<Index> rows;            ///< that hold their answers
};

/// Collective over the grid.
Watch make_watch(const Grid& grid, const Placement& placement, const LocalIds& vertices,
                 const SweptGraph& graph, const ListedVertices& listed);

}  // namespace sluice
