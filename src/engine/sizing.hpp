// Between the problem and the planner, for a Solver and for plan() alike.
#pragma once

#include <cstdint>
#include <optional>

#include "graph/placement.hpp"
#include "model/graph_data.hpp"
#include "model/listed_vertices.hpp"
#include "plan/planner.hpp"
#include "reduce/slices.hpp"
#include "sluice/solver.hpp"

namespace sluice {

/// The lists of an analysis, in canonical form.
struct Lists {
  /// Collective. Empties the analysis's own lists.
  Lists(const NameTable& vertices, Analysis& analysis);

  ListedVertices barriers;
  ListedWeights weights;
  std::vector<reduce::Slice> slices;  ///< the running sums that the weights need
  std::optional<ListedVertices> sinks;
};

/// Collective.
ProblemSizes measure_problem(const GraphData& graph, const Analysis& analysis, const Lists& lists,
                             const Resources& resources);

/// Collective. Partitions the graph if it has several shards and came with no order.
Placement place_vertices(const GraphData& graph, const Lists& lists, std::uint64_t graph_shards);

/// Collective. The largest of each size on any rank.
ShardSizes largest_over(const Communicator& ranks, const ShardSizes& own);

Layout layout_of(const Plan& plan, const Machine& machine);

}  // namespace sluice
