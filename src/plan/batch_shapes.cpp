#include "plan/batch_shapes.hpp"

#include <algorithm>

namespace sluice {
namespace {

constexpr std::uint64_t gpu_team_size = 512, gpu_warp = 32;
// Of the threads that a GPU can hold, the kernel's registers leave room for about this share.
constexpr std::uint64_t gpu_threads_per_worker_thread = 2;

// Buffers at full size. Larger ones would save few launches or messages.
constexpr std::uint64_t usual_arrivals = 1 << 15;
constexpr std::uint64_t usual_list_entries = 1 << 21;
constexpr std::uint64_t least_wave_queries = 1 << 19, most_wave_queries = 1 << 25;
constexpr std::uint64_t usual_chunks_per_step = 32;
// A longer turn reuses more of what is held, and more turns even out the workers' loads.
constexpr std::uint64_t tiles_per_turn = 4, turns_per_cpu_batch = 64, turns_per_gpu_batch = 8;
// The scratch starts with room for a tile that reaches about this many rows.
constexpr std::uint64_t first_reach = 1 << 18;

std::uint64_t team_size_for(const Machine& machine, Schedule schedule, std::uint64_t workers) {
  if (machine.has_gpu()) return schedule == Schedule::batches ? gpu_warp : gpu_team_size;
  return schedule == Schedule::batches ? 1 : std::max<std::uint64_t>(1, machine.threads / workers);
}

std::uint64_t tiles_of_a_rank(const ProblemSizes& problem, const Machine& machine,
                              std::uint64_t graph_shards) {
  if (problem.queries == 0) return ~std::uint64_t{0};
  return divide_up(problem.queries, tile_lanes * (machine.ranks / graph_shards));
}

}  // namespace

std::uint64_t useful_workers(const ProblemSizes& problem, const Machine& machine,
                             std::uint64_t graph_shards, Schedule schedule) {
  if (schedule == Schedule::work_graph) return 1;
  const std::uint64_t wanted =
      machine.has_gpu() ? divide_up(machine.threads, gpu_threads_per_worker_thread * gpu_team_size)
                        : machine.threads;
  return std::min(wanted, tiles_of_a_rank(problem, machine, graph_shards));
}

ScratchSizes largest_scratch(const BatchPlan& plan) {
  ScratchSizes sizes = plan.scratch;
  sizes.pages =
      divide_up(sizes.rows, word_bits) + 2 * plan.team_size;  // teammates may race for one
  sizes.sets = plan.most_sets;
  return sizes;
}

BatchPlan shape_batches(const ProblemSizes& problem, const ShardSizes& shard,
                        const Machine& machine, std::uint64_t graph_shards, Schedule schedule,
                        std::uint64_t workers, int halvings) {
  const auto halved = [&](std::uint64_t size) {
    return std::max<std::uint64_t>(1, size >> halvings);
  };
  const bool gpu = machine.has_gpu(), is_sharded = graph_shards > 1;
  BatchPlan plan{schedule, gpu ? Shape::lane_parallel : Shape::lockstep, workers,
                 team_size_for(machine, schedule, workers), workers};
  if (!is_sharded) {
    const std::uint64_t turns = workers * (gpu ? turns_per_gpu_batch : turns_per_cpu_batch);
    const std::uint64_t all = tiles_of_a_rank(problem, machine, graph_shards);
    // The sums of a tile take more room than all the rest of it.
    const std::uint64_t most = turns * tiles_per_turn / std::max<std::uint64_t>(1, problem.slices);
    plan.tiles = std::max(workers, std::min(all, halved(most)));
    plan.tiles_per_turn = tiles_per_turn;
  }

  const std::uint64_t seeds_per_tile = 2 * tile_lanes;  // one in each layer
  // A row owns a set only if edges meet there, or if lanes come from outside.
  const std::uint64_t from_outside =
      seeds_per_tile + 2 * problem.further_seeds + 2 * shard.ghost_rows;
  plan.most_sets = std::min(shard.rows, shard.merges + from_outside) + 2 * plan.team_size + 2;
  const bool for_teams = gpu || schedule == Schedule::levels || plan.team_size > 1;
  plan.scratch = {shard.rows, shard.members, 0, 0, for_teams};
  const ScratchSizes most = largest_scratch(plan);
  plan.scratch.pages = std::min(most.pages, 1 + halved(first_reach / 8));
  plan.scratch.sets = std::min(most.sets, 2 * seeds_per_tile + halved(first_reach / 4));

  plan.chunks_per_step = is_sharded ? halved(usual_chunks_per_step) : 1;
  plan.arrivals =
      is_sharded ? graph_shards * workers * halved(usual_arrivals / graph_shards / (gpu ? 16 : 1))
                 : 0;
  plan.list_entries = problem.listings > 0 ? halved(usual_list_entries) : 0;
  // Each wave enters the large closures anew, so it is as long as memory in proportion allows.
  const std::uint64_t all_batches = plan.tiles * tile_lanes * (machine.ranks / graph_shards);
  plan.wave_queries = halved(
      std::min(std::max({4 * all_batches, least_wave_queries, shard.vertices}), most_wave_queries));
  return plan;
}

}  // namespace sluice
