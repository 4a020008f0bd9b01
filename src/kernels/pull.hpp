#pragma once

#include <vector>

#include "kernels/frontier.hpp"
#include "plan/batch_plan.hpp"

namespace sluice {

/// The schedules in which many threads sweep one tile. Each does what push_tiles() does.
class PullSweep {
 public:
  PullSweep(Csr<> successors, Index rows, const BatchPlan& plan);

  /// Call before seeding a batch.
  void clear(const Frontier& frontier) const;

  /// Schedule::work_graph: a thread takes a block of rows when its predecessors have finished.
  void by_work_graph(const Frontier& frontier) const;
  /// Schedule::levels: a team goes through the levels of a tile, with a barrier after each.
  void by_levels(const Frontier& frontier) const;

 private:
  using WorkGraph = Kokkos::WorkGraphPolicy<std::int32_t, Device>;

  void settle(const Frontier& frontier) const;

  BatchPlan plan_;
  Index inner_rows_;
  DeviceArray<Index> rows_, long_rows_, level_starts_, block_starts_;
  std::vector<Index> host_level_starts_;
  DeviceCsr predecessors_;
  WorkGraph::graph_type dependents_;
};

}  // namespace sluice
