#include "plan/planner.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/core.h>

#include "sluice/error.hpp"

namespace sluice {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

// A CPU thread on a tile of its own pushes from the reached rows only, while a shared sweep looks
// at every edge. So sharing needs several idle threads to win.
constexpr std::uint64_t least_threads_to_share_a_tile = 8;

/// Before the partition is known. Shards have equally many vertices, but not edges.
ShardSizes typical_shard(const ProblemSizes& problem, std::uint64_t shards) {
  const std::uint64_t even = divide_up(problem.edges, shards);
  const std::uint64_t edges = shards == 1 ? even : std::min(problem.edges, even + even / 8);
  return estimate_shard(problem, shards, divide_up(problem.vertices, shards), edges,
                        shards == 1 ? 0 : edges / 16);
}

bool can_index(const ShardSizes& shard) {
  return std::max({shard.rows, shard.row_edges, shard.summary_cells}) < no_index;
}

[[noreturn]] void refuse(std::string_view who, const Footprint& least, const Machine& machine) {
  const bool host_fits = least.host <= static_cast<double>(machine.host_memory);
  const std::uint64_t needed = divide_up(least.budget(), mebibyte);
  throw Error(
      Fault::out_of_resource,
      fmt::format("{} at least {} MiB of memory for each rank, which may use {} MiB", who, needed,
                  (host_fits ? machine.gpu_memory : machine.host_memory) / mebibyte),
      fmt::format("Give --memory {}M{}, or more --graph-shards, with a rank for each.", needed,
                  host_fits ? " on GPUs that have it free" : ""));
}

/// The plans for one number of graph shards.
struct Options {
  Plan with(Schedule schedule, std::uint64_t tiles, int halvings) const {
    const BatchPlan batch =
        shape_batches(problem, shard, machine, shards, schedule, tiles, halvings);
    return {shards, shard, batch, footprint(problem, shard, machine, shards, batch)};
  }

  Schedule first_choice() const {
    if (wanted != Schedule::automatic) return wanted;
    return machine.has_gpu() ? Schedule::levels : Schedule::batches;
  }

  Plan smallest() const { return with(first_choice(), 1, most_halvings); }

  /// Tiles matter more than buffers, until those are a sixteenth of their size.
  Plan largest(Schedule schedule) const {
    const auto fits = [&](std::uint64_t tiles, int halvings) {
      return with(schedule, tiles, halvings).memory.fits(machine);
    };
    std::uint64_t tiles = 1;
    for (std::uint64_t most = useful_tiles(problem, machine, shards, schedule); tiles < most;) {
      const std::uint64_t middle = most - (most - tiles) / 2;
      if (fits(middle, 4)) {
        tiles = middle;
      } else {
        most = middle - 1;
      }
    }
    int halvings = 0;
    while (halvings < most_halvings && !fits(tiles, halvings)) ++halvings;
    return with(schedule, tiles, halvings);
  }

  Plan best() const {
    const Plan plan = largest(first_choice());
    if (wanted != Schedule::automatic || machine.has_gpu() ||
        machine.workers < least_threads_to_share_a_tile * plan.batch.tiles) {
      return plan;
    }
    const Plan shared = largest(Schedule::work_graph);
    return shared.memory.fits(machine) ? shared : plan;
  }

  const ProblemSizes& problem;
  const Machine& machine;
  Schedule wanted;
  std::uint64_t shards;
  ShardSizes shard;
};

}  // namespace

Plan make_plan(const ProblemSizes& problem, const Machine& machine, const Resources& wanted,
               const std::optional<ShardSizes>& largest) {
  const auto given = static_cast<std::uint64_t>(wanted.graph_shards);
  if (wanted.graph_shards < 0 || (given > 0 && machine.ranks % given != 0)) {
    throw Error(
        Fault::bad_input,
        fmt::format("{} graph shards do not divide {} ranks", wanted.graph_shards, machine.ranks),
        "Run on a number of ranks that is a multiple of the number of graph shards.");
  }
  std::optional<Footprint> least;
  for (std::uint64_t shards = std::max<std::uint64_t>(1, given);
       shards <= (given > 0 ? given : machine.ranks); ++shards) {
    if (machine.ranks % shards != 0) continue;
    const Options options{problem, machine, wanted.schedule, shards,
                          largest ? *largest : typical_shard(problem, shards)};
    if (!can_index(options.shard)) continue;
    const Footprint smallest = options.smallest().memory;
    if (smallest.fits(machine)) return options.best();
    if (!least || smallest.budget() < least->budget()) least = smallest;
  }
  if (least) refuse("this solve needs", *least, machine);
  throw Error(Fault::out_of_resource, "a graph shard would have more than 2^32 rows or edges",
              "Use more graph shards on more ranks.");
}

std::uint64_t grow_summary_table(const ProblemSizes& problem, const Machine& machine,
                                 const Plan& plan, std::uint64_t cells) {
  const auto moving_to = [&](std::uint64_t more) {
    return summary_footprint(problem, plan.shard, machine, plan.graph_shards, cells + more);
  };
  if (moving_to(2 * cells).fits(machine)) return 2 * cells;
  refuse("this graph has unusually many summaries, which need", moving_to(2 * cells), machine);
}

}  // namespace sluice
