// The shapes of a rank's scratch and launches.
#pragma once

#include <cstdint>

#include "kernels/lanes.hpp"
#include "sluice/resources.hpp"

namespace sluice {

/// How the threads of a team share a tile's queries when they count, score and list.
enum class Shape {
  lockstep,       ///< 64 at a time, in vector registers: for CPUs
  lane_parallel,  ///< one each: for GPUs
};

/// The sizes of one worker's scratch.
struct ScratchSizes {
  std::uint64_t rows = 0;
  std::uint64_t members = 0;  ///< of the longest list that is scored or listed
  std::uint64_t pages = 0, sets = 0;
  bool for_teams = false;
};

double scratch_bytes(const ScratchSizes& sizes);

struct BatchPlan {
  Schedule schedule = Schedule::batches;  ///< never `automatic`
  Shape shape = Shape::lockstep;
  std::uint64_t workers = 1;
  std::uint64_t team_size = 1;  ///< the threads of each
  std::uint64_t tiles = 1;      ///< the most in a batch; with graph shards, one for each worker
  std::uint64_t tiles_per_turn = 1;  ///< the most neighbours that a worker takes at once

  ScratchSizes scratch{};            ///< to start with; pages and sets grow when a tile needs more
  std::uint64_t most_sets = 0;       ///< that a tile is expected to need, whatever it reaches
  std::uint64_t scratch_budget = 0;  ///< bytes for all workers; past that, there are fewer

  std::uint64_t chunks_per_step = 1;  ///< that a worker sums before they go to another shard
  std::uint64_t arrivals = 0;         ///< rows that a shard sends in one round
  std::uint64_t list_entries = 0;     ///< hits or set members held at once
  std::uint64_t wave_queries = 1;     ///< ordered and shared out at once
};

}  // namespace sluice
