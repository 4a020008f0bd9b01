// With summaries as edges, an allowed path is a plain path in at most two copies of the graph.
//
// The rising layer has flows, summaries and returns: the path has no call open. The sinking layer
// has flows, summaries and calls. Each vertex steps from the first to the second, and a jump leads
// back. Whatever rises to a vertex also steps down there, so the sinking layer holds the answer.
#pragma once

#include <vector>

#include "graph/csr.hpp"
#include "graph/shard.hpp"
#include "prepare/finding.hpp"
#include "sluice/analysis.hpp"

namespace sluice {

/// Node `vertex * layers + layer` is a vertex in a layer. The last layer holds the answer.
struct LayeredGraph {
  Index layers = 1;
  Index seed_layer = 0;
  Csr<> successors;
};

/// One, if no path of the whole graph can rise.
Index count_layers(Matching matching, bool has_jumps);

/// Empties the shard's lists of edges.
LayeredGraph make_layers(Shard& shard, std::vector<Finding> summaries, Matching matching,
                         Index layers);

}  // namespace sluice
