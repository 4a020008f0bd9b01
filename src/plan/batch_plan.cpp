#include "plan/batch_plan.hpp"

#include <algorithm>

#include "support/checked.hpp"

namespace sluice {
namespace {

constexpr std::uint64_t most_tiles = 128;
constexpr std::uint64_t score_tasks_per_worker = 32;
constexpr std::uint64_t usual_records = 1 << 14;

}  // namespace

BatchPlan plan_batches(const SweepSizes& sizes) {
  BatchPlan plan;
  plan.tiles = std::min(sizes.workers, most_tiles);
  const std::uint64_t tasks_per_chunk = plan.tiles * std::max<std::uint64_t>(1, sizes.channels);
  plan.chunks_per_step = std::clamp<std::uint64_t>(
      plan.tiles * score_tasks_per_worker / tasks_per_chunk, 1, sizes.chunks + 1);
  plan.links_per_step = divide_up(usual_records, sizes.graph_shards);
  plan.records = plan.links_per_step * sizes.graph_shards * plan.tiles;
  plan.list_entries = sizes.lists ? 1 << 21 : 0;
  plan.wave_queries = 1 << 19;
  return plan;
}

Schedule choose_schedule(Schedule wanted, std::uint64_t tiles, std::uint64_t workers) {
  if (wanted != Schedule::automatic) return wanted;
  return workers >= 4 * tiles ? Schedule::work_graph : Schedule::batches;
}

}  // namespace sluice
