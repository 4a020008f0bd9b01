#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "kernels/lanes.hpp"
#include "parallel/blocks.hpp"
#include "plan/batch_plan.hpp"
#include "prepare/swept_graph.hpp"
#include "prepare/weighted_rows.hpp"
#include "sluice/resources.hpp"
#include "sluice/sum.hpp"

namespace sluice {

struct SweeperInputs {
  Csr<> successors;
  std::vector<HubSet> hubs_above;  ///< for every row
  std::vector<Index> vertex_count;
  Links ghosts;
  std::vector<std::vector<Index>> watched_rows;  ///< by watch
  WeightedRows weighted;
  std::size_t channels = 0;
  SumOptions sum;
};

/// What one shard's sweeps have cost so far.
struct SweepCosts {
  std::uint64_t rows = 0;    ///< active in a tile when it was counted
  std::uint64_t rounds = 0;  ///< sweeps between exchanges
  std::uint64_t bytes = 0;   ///< of rows, sent to other shards
};

/// A shard's graph on the device, with scratch that is allocated once and serves every batch.
/// Results are for this shard's vertices, by lane and tile after tile, and last until the next
/// call.
class Sweeper {
 public:
  /// Collective.
  Sweeper(const Communicator& sharers, SweeperInputs inputs, const BatchPlan& plan);
  ~Sweeper();

  /// Forgets the last batch. The next has no more than the plan's `tiles`.
  void start(std::size_t tiles, const std::function<Tile(std::size_t)>& tile_at);
  /// Starts a query from a row. Lanes count on from one tile to the next.
  void seed(std::size_t lane, Index row);
  /// Collective. Carries the seeds as far as they go in all shards.
  void propagate();

  /// Outside the closures of the tiles' hubs.
  std::span<const std::uint64_t> count_vertices();

  /// How many of a stretch of a watch's rows each query reached.
  std::span<const std::uint64_t> count_watched(std::size_t watch, Range stretch);

  struct Lists {
    std::span<const std::uint64_t> ends;  ///< of each query's entries
    std::span<const Index> entries;       ///< indices of the watch's rows, ascending in a query
  };
  /// Which of them. There must be no more than the plan's `list_entries`.
  Lists list_watched(std::size_t watch, Range stretch);

  /// Collective. [tile][channel][lane], over all shards.
  std::vector<double> score();

  SweepCosts costs() const;

 private:
  struct Resident;
  std::unique_ptr<Resident> resident_;
};

}  // namespace sluice
