#pragma once

#include <vector>

#include "graph/csr.hpp"
#include "graph/local_ids.hpp"
#include "prepare/layers.hpp"
#include "prepare/links.hpp"

namespace sluice {

/// A shard's layered graph with each cycle merged into one row, and the rows in an order in which
/// every edge leads forward. One pass in that order therefore finishes a sweep.
///
/// After the inner rows come the ghost rows, which have no successors. They start on a multiple of
/// 64, so no word of a row mask has both kinds.
struct SweptGraph {
  Csr<> successors;                 ///< by inner row
  Index rows = 0;                   ///< inner, ghost, and any added later
  std::vector<Index> vertex_count;  ///< by inner row: vertices whose answer it holds
  Links ghosts;

  std::vector<Index> seed_row, answer_row;  ///< by owned vertex
};

/// Collective. Cycles that cross shards stay, and cost rounds of exchange in each sweep.
SweptGraph condense(const Communicator& sharers, const LocalIds& vertices, LayeredGraph layered);

}  // namespace sluice
