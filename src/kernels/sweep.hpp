// Propagation within a shard. Both schedules pass the bits of dirty inner rows on until no inner
// row is dirty, and leave the ghost rows that changed dirty.
#pragma once

#include "kernels/frontier.hpp"
#include "prepare/level_blocks.hpp"

namespace sluice {

void clear(const Frontier& frontier);

/// Schedule::batches: one thread for each tile.
void sweep_tiles(const Frontier& frontier, const DeviceCsr& successors);

/// Schedule::work_graph: threads take blocks of rows as their predecessors finish.
class BlockSweep {
 public:
  BlockSweep(const DeviceCsr& successors, Index rows);
  void operator()(const Frontier& frontier) const;

 private:
  using Policy = Kokkos::WorkGraphPolicy<std::int32_t, Device>;

  DeviceCsr rows_, predecessors_;
  Policy::graph_type dependents_;
  Index inner_rows_;
};

}  // namespace sluice
