// Sizes and a budget in, a plan out. These functions are pure.
#pragma once

#include <cstdint>

#include "plan/batch_shapes.hpp"
#include "plan/footprint.hpp"
#include "plan/sizes.hpp"
#include "sluice/resources.hpp"

namespace sluice {

struct Plan {
  std::uint64_t graph_shards = 1;
  ShardSizes shard;  ///< the largest
  BatchPlan batch;
  Footprint memory;
};

class Planner {
 public:
  /// An Error if `wanted` has a number of graph shards that does not divide the ranks.
  Planner(const ProblemSizes& problem, const Machine& machine, const Resources& wanted);

  const ProblemSizes& problem() const { return problem_; }
  const Machine& machine() const { return machine_; }

  /// Before the partition is known.
  ShardSizes typical_shard(std::uint64_t graph_shards) const;

  /// The number that is wanted, or the fastest of those that are expected to fit the budget. If
  /// none is, the number that needs the least.
  std::uint64_t choose_shards() const;

  /// The least with which the solve is sure to end: one worker, whose scratch has room for any
  /// tile.
  Footprint least_memory(std::uint64_t graph_shards, const ShardSizes& largest) const;

  /// An Error if that is more than the machine has, whatever the budget.
  void check_present_memory(std::uint64_t graph_shards, const ShardSizes& largest) const;

  /// As many workers as are useful and fit. If not even one does, an Error that names a budget
  /// which is enough for `at_worst`, the sizes that the shard might have in another run.
  Plan make_plan(std::uint64_t graph_shards, const ShardSizes& largest,
                 const ShardSizes& at_worst) const;

 private:
  Schedule schedule() const;
  /// What a rank's memory must let one worker's scratch grow to.
  ScratchSizes scratch_to_allow(std::uint64_t graph_shards, const BatchPlan& batch) const;
  Plan plan_with(std::uint64_t graph_shards, const ShardSizes& shard, std::uint64_t workers,
                 int halvings) const;
  [[noreturn]] void refuse(std::uint64_t graph_shards, const Footprint& least) const;

  ProblemSizes problem_;
  Machine machine_;
  Resources wanted_;
};

}  // namespace sluice
