#pragma once

#include <vector>

#include "graph/csr.hpp"

namespace sluice {

/// A swept graph cut into blocks that different threads can work on at once. Rows are taken level
/// by level, so the blocks of a wide level do not wait for each other.
struct LevelBlocks {
  Csr<> rows;          ///< by block, in the order to work in; only rows with a predecessor
  Csr<> predecessors;  ///< by place in `rows.items`
  Csr<> dependents;    ///< by block: the later blocks that wait for it
};

/// `successors` lead forward, to rows below `row_count`. A block has about `block_edges` edges.
LevelBlocks make_level_blocks(const Csr<>& successors, Index row_count, Index block_edges);

}  // namespace sluice
