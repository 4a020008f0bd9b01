// The shapes of a rank's scratch and launches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/sizes.hpp"
#include "sluice/resources.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Queries in a tile: one bit each in a row of one cache line.
inline constexpr std::uint64_t tile_lanes = 512;
/// A row of a tile on its way to another shard.
inline constexpr std::uint64_t arrival_bytes = tile_lanes / 8 + 8;
/// A query's running sum.
inline constexpr std::uint64_t rounded_sum_bytes = 16, exact_slice_bytes = 32;

/// How much of a row one thread takes.
enum class Shape {
  lockstep,       ///< all of it, in vector registers: for CPUs
  lane_parallel,  ///< a word of it, or in scoring one lane: for GPUs
};

struct BatchPlan {
  Schedule schedule = Schedule::batches;  ///< never `automatic`
  Shape shape = Shape::lockstep;
  std::uint64_t workers = 1;
  std::uint64_t tiles = 1;  ///< swept at once

  std::uint64_t team_size = 1;      ///< Schedule::levels
  std::uint64_t segment_edges = 1;  ///< that one thread pulls into a row, at most
  std::uint64_t block_edges = 1;    ///< in one task of Schedule::work_graph

  std::uint64_t chunks_per_step = 1;  ///< scored before their sums are folded
  std::uint64_t links_per_step = 1;   ///< to each other shard, in one exchange
  std::uint64_t records = 1;          ///< rows in flight each way: seeds, or one exchange
  std::uint64_t list_entries = 0;     ///< hits or set members held at once
  std::uint64_t wave_queries = 1;     ///< ordered and shared out at once
};

/// Buffers are halved up to this many times to fit a budget.
inline constexpr int most_halvings = 10;

/// The most tiles that are of any use with `schedule`.
std::uint64_t useful_tiles(const ProblemSizes& problem, const Machine& machine,
                           std::uint64_t graph_shards, Schedule schedule);

BatchPlan shape_batches(const ProblemSizes& problem, const ShardSizes& shard,
                        const Machine& machine, std::uint64_t graph_shards, Schedule schedule,
                        std::uint64_t tiles, int halvings);

/// One launch of Schedule::levels, with `teams_per_tile` teams for each tile.
struct LevelLaunch {
  Index first_level, last_level;
  std::uint64_t teams_per_tile;
};

/// A team can wait only for its own threads, so a level that is split between teams needs a launch
/// of its own. That pays for a wide level when there are too few tiles to fill the device.
std::vector<LevelLaunch> plan_level_launches(const BatchPlan& plan,
                                             std::span<const Index> level_starts,
                                             std::uint64_t tiles);

}  // namespace sluice
