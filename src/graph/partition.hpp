#pragma once

#include <vector>

#include "graph/placement.hpp"
#include "model/graph_data.hpp"

namespace sluice {

/// Collective. The slots of this rank's vertices, in an order of all the vertices that few edges
/// cross when Blocks::even cuts it into `parts` stretches, or into any smaller number. The order
/// does not depend on the ranks, and none of them holds more than a bounded sketch of the whole.
std::vector<Slot> partition_order(const GraphData& graph, int parts);

/// What that takes at its peak on a rank with this share of the graph.
inline double partition_bytes(double vertices, double edges) { return 40 * edges + 48 * vertices; }

}  // namespace sluice
