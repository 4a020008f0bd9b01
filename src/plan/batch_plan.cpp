#include "plan/batch_plan.hpp"

#include <algorithm>

namespace sluice {
namespace {

constexpr std::uint64_t gpu_team_size = 512;
constexpr std::uint64_t gpu_threads_per_multiprocessor = 2048;

// Buffers at full size. Larger ones would save few launches or messages.
constexpr std::uint64_t usual_records = 1 << 14;
constexpr std::uint64_t usual_list_entries = 1 << 21;
constexpr std::uint64_t usual_wave_queries = 1 << 19;
constexpr std::uint64_t score_tasks_per_cpu_thread = 32;

constexpr std::uint64_t least_rounds_per_team = 4;  // else a launch costs more than it saves

}  // namespace

std::uint64_t useful_tiles(const ProblemSizes& problem, const Machine& machine,
                           std::uint64_t graph_shards, Schedule schedule) {
  if (schedule == Schedule::work_graph) return 1;
  const std::uint64_t wanted = machine.has_gpu()
                                   ? divide_up(machine.workers, gpu_threads_per_multiprocessor)
                                   : machine.workers;
  if (problem.queries == 0) return wanted;
  return std::min(wanted, divide_up(problem.queries, tile_lanes * (machine.ranks / graph_shards)));
}

BatchPlan shape_batches(const ProblemSizes& problem, const ShardSizes& shard,
                        const Machine& machine, std::uint64_t graph_shards, Schedule schedule,
                        std::uint64_t tiles, int halvings) {
  const auto halved = [&](std::uint64_t size) {
    return std::max<std::uint64_t>(1, size >> halvings);
  };
  const bool gpu = machine.has_gpu();
  BatchPlan plan{schedule, gpu ? Shape::lane_parallel : Shape::lockstep, machine.workers, tiles};
  plan.team_size = gpu ? gpu_team_size : std::max<std::uint64_t>(1, machine.workers / tiles);
  plan.segment_edges = gpu ? 32 : 1024;
  // Enough to outweigh the work graph's atomics, yet a small graph still has many blocks.
  plan.block_edges = std::clamp<std::uint64_t>(shard.row_edges / 256, 1, gpu ? 64 : 2048);

  const std::uint64_t score_tasks =
      gpu ? 4 * machine.workers / tile_lanes : machine.workers * score_tasks_per_cpu_thread;
  const std::uint64_t chunks = divide_up(divide_up(problem.weighted, problem.chunk), graph_shards);
  plan.chunks_per_step =
      std::min(chunks, halved(score_tasks / tiles / std::max<std::uint64_t>(1, problem.sums())));
  plan.links_per_step = halved(usual_records / graph_shards);
  plan.records = plan.links_per_step * graph_shards * tiles;
  plan.list_entries = problem.listings > 0 ? halved(usual_list_entries) : 0;
  const std::uint64_t all_batches = tiles * tile_lanes * (machine.ranks / graph_shards);
  plan.wave_queries =
      halved(std::clamp(4 * all_batches, usual_wave_queries, 64 * usual_wave_queries));
  return plan;
}

std::vector<LevelLaunch> plan_level_launches(const BatchPlan& plan,
                                             std::span<const Index> level_starts,
                                             std::uint64_t tiles) {
  const std::uint64_t threads_per_row = plan.shape == Shape::lockstep ? 1 : tile_lanes / 64;
  const std::uint64_t most_teams =
      std::max<std::uint64_t>(1, plan.workers / plan.team_size / tiles);
  std::vector<LevelLaunch> launches;
  for (Index level = 0; level + 1 < level_starts.size(); ++level) {
    const std::uint64_t threads = (level_starts[level + 1] - level_starts[level]) * threads_per_row;
    const std::uint64_t teams = threads < least_rounds_per_team * plan.team_size
                                    ? 1
                                    : std::min(most_teams, threads / plan.team_size);
    if (teams == 1 && !launches.empty() && launches.back().teams_per_tile == 1) {
      ++launches.back().last_level;
    } else {
      launches.push_back({level, level + 1, teams});
    }
  }
  return launches;
}

}  // namespace sluice
