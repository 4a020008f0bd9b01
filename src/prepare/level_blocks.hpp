#pragma once

#include <vector>

#include "graph/csr.hpp"
#include "support/bits.hpp"

namespace sluice {

/// A swept graph arranged so that many threads can pull into its rows at once.
///
/// Rows come level by level, so those of one level never depend on each other. A row is one
/// *segment*, or if it has many predecessors, several of equal length, so no thread gets a long
/// one. Rows with no predecessor are left out.
struct LevelBlocks {
  std::vector<Index> rows;       ///< by segment
  Csr<> predecessors;            ///< by segment
  std::vector<Index> long_rows;  ///< those with several segments

  /// By row: the segments that pull from it, which it wakes when it changes. A row with more of
  /// them than a segment has edges lists none, and they are `sleepless` instead.
  Csr<> followers;
  std::vector<Word> sleepless;  ///< a bit for each segment

  std::vector<Index> level_starts;  ///< first segments, and the end
  std::vector<Index> block_starts;  ///< likewise; a block is a task of whole rows
  Csr<> dependents;                 ///< by block: the later blocks that wait for it
};

struct BlockSizes {
  Index segment_edges;  ///< at most
  Index block_edges;    ///< about
};

/// `successors` lead forward, to rows below `row_count`.
LevelBlocks make_level_blocks(const Csr<>& successors, Index row_count, BlockSizes sizes);

}  // namespace sluice
