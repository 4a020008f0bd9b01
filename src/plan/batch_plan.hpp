// The shapes of a rank's scratch, from sizes alone.
#pragma once

#include <cstdint>

#include "sluice/resources.hpp"

namespace sluice {

/// Queries in a tile: one bit each in a row of one cache line.
inline constexpr std::uint64_t tile_lanes = 512;

/// The largest of each over the ranks, so that all come to the same plan.
struct SweepSizes {
  std::uint64_t rows = 0;
  std::uint64_t chunks = 0;  ///< that one shard sums
  std::uint64_t channels = 0;
  std::uint64_t graph_shards = 1;
  std::uint64_t workers = 1;  ///< threads that run kernels
  bool lists = false;         ///< whether hits or sets are wanted
};

struct BatchPlan {
  std::uint64_t tiles = 1;            ///< swept at once
  std::uint64_t chunks_per_step = 1;  ///< scored before their partials are sent
  std::uint64_t links_per_step = 1;   ///< to each other shard, in one exchange
  std::uint64_t records = 1;          ///< rows in flight, each way: seeds, or one exchange
  std::uint64_t list_entries = 0;     ///< hits or set members held at once
  std::uint64_t wave_queries = 1;     ///< ordered and shared out at once
};

BatchPlan plan_batches(const SweepSizes& sizes);

/// The schedule for a rank that has `tiles` to sweep in all.
Schedule choose_schedule(Schedule wanted, std::uint64_t tiles, std::uint64_t workers);

}  // namespace sluice
