#pragma once

#include <cstdint>
#include <vector>

#include "graph/local_ids.hpp"
#include "graph/placement.hpp"
#include "model/listed_vertices.hpp"
#include "parallel/grid.hpp"
#include "prepare/links.hpp"
#include "prepare/swept_graph.hpp"

namespace sluice {

/// The terms of the chunks that this shard sums. Chunks are dealt to the shards in turn, whatever
/// the partition; a term whose vertex lies in another shard reads a mirror of that vertex's row.
struct WeightedRows {
  std::vector<Index> rows;      ///< by term, in vertex order
  std::vector<double> weights;  ///< channels × terms
  Links mirrors;                ///< the mirror rows here
};

/// Collective over the grid. Adds the mirror rows to `graph.rows`.
WeightedRows deal_chunks(const Grid& grid, const Placement& placement, const LocalIds& vertices,
                         SweptGraph& graph, const ListedWeights& weights, std::uint64_t chunk);

}  // namespace sluice
