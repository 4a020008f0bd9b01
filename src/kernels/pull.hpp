#pragma once

#include <optional>
#include <vector>

#include "kernels/frontier.hpp"
#include "kernels/work_graph.hpp"
#include "plan/batch_plan.hpp"

namespace sluice {

/// Which segments (see level_blocks.hpp) may have something to pull. The others' edges are not
/// read.
struct Alarms {
  KOKKOS_FUNCTION void wake_followers(std::size_t tile, Index row) const {
    for (Index i = followers.starts(row); i < followers.starts(row + 1); ++i) {
      const Index segment = followers.items(i);
      Kokkos::atomic_fetch_or(&awake(tile * words + segment / word_bits), bit_of(segment));
    }
  }
  /// Bit 0 is the segment's, and the rest of its word follows.
  KOKKOS_FUNCTION Word from(std::size_t tile, std::size_t segment) const {
    return shared_load(awake(tile * words + segment / word_bits)) >> segment % word_bits;
  }

  DeviceCsr followers;
  DeviceArray<Word> awake;  ///< [tile][word]
  std::size_t words = 0;    ///< in a tile
};

/// The schedules in which many threads sweep one tile. Each does what push_tiles() does.
class PullSweep {
 public:
  PullSweep(Csr<> successors, Index rows, const BatchPlan& plan);

  /// Call before seeding a batch.
  void clear(const Frontier& frontier) const;

  /// Schedule::work_graph: a thread takes a block of rows when its predecessors have finished.
  void by_work_graph(const Frontier& frontier);
  /// Schedule::levels: a team goes through the levels of a tile, with a barrier after each.
  void by_levels(const Frontier& frontier) const;

 private:
  void wake(const Frontier& frontier) const;
  void settle(const Frontier& frontier) const;

  BatchPlan plan_;
  Index inner_rows_;
  DeviceArray<Index> rows_, long_rows_, level_starts_, block_starts_;
  std::vector<Index> host_level_starts_;
  DeviceCsr predecessors_;
  Alarms alarms_;
  DeviceArray<Word> sleepless_;
  std::optional<WorkGraph> blocks_;  // for Schedule::work_graph, unless there are no edges
};

}  // namespace sluice
