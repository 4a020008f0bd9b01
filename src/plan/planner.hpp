// Sizes and a budget in, a plan out. These functions are pure.
#pragma once

#include <cstdint>
#include <optional>

#include "plan/batch_plan.hpp"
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

/// The fewest graph shards that fit the machine, unless `wanted` has a number; then as many tiles
/// as are useful and fit. `largest` replaces the estimate of a shard, once that is better known. If
/// nothing fits, an Error that names the least memory that would.
Plan make_plan(const ProblemSizes& problem, const Machine& machine, const Resources& wanted,
               const std::optional<ShardSizes>& largest = {});

/// The next size for a full table of summaries, or an Error if memory allows none.
std::uint64_t grow_summary_table(const ProblemSizes& problem, const Machine& machine,
                                 const Plan& plan, std::uint64_t cells);

}  // namespace sluice
