// A rank's memory. It counts in doubles, which no size can overflow.
#pragma once

#include <cstdint>

#include "kernels/batch_plan.hpp"
#include "plan/sizes.hpp"

namespace sluice {

/// Bytes at the peak.
struct Footprint {
  double host = 0;
  double gpu = 0;

  bool fits(const Memory& memory) const {
    return host <= static_cast<double>(memory.host) && gpu <= static_cast<double>(memory.gpu);
  }
  /// The least budget that this fits; saturates.
  std::uint64_t budget() const;
};

/// A shard with the given share of the graph, before it is prepared.
ShardSizes estimate_shard(const ProblemSizes& problem, std::uint64_t graph_shards,
                          std::uint64_t vertices, std::uint64_t edges, std::uint64_t cut_edges);

/// Over all phases, from reading to writing, with the scratch as the plan starts it.
Footprint footprint(const ProblemSizes& problem, const ShardSizes& shard, const Machine& machine,
                    std::uint64_t graph_shards, const BatchPlan& plan);

/// The bytes that the machine's budget leaves for the workers' scratch.
std::uint64_t room_for_scratch(const ProblemSizes& problem, const ShardSizes& shard,
                               const Machine& machine, std::uint64_t graph_shards,
                               const BatchPlan& plan);

}  // namespace sluice
