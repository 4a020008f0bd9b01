#pragma once

#include <cstdint>

#include "kernels/batch_plan.hpp"
#include "plan/sizes.hpp"

namespace sluice {

/// Buffers are halved up to this many times to fit a budget.
inline constexpr int most_halvings = 10;

/// The most workers that are of any use with `schedule`.
std::uint64_t useful_workers(const ProblemSizes& problem, const Machine& machine,
                             std::uint64_t graph_shards, Schedule schedule);

/// All of a BatchPlan but its `scratch_budget`.
BatchPlan shape_batches(const ProblemSizes& problem, const ShardSizes& shard,
                        const Machine& machine, std::uint64_t graph_shards, Schedule schedule,
                        std::uint64_t workers, int halvings);

/// The scratch with which one worker can sweep any tile.
ScratchSizes largest_scratch(const BatchPlan& plan);

}  // namespace sluice
