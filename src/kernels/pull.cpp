// A row is pulled into once in a sweep, after all its predecessors. Meanwhile the active masks
// stand still, so the threads that share a row agree on whether it held anything; settle() then
// brings them up to date. A dirty mask is shared by 64 rows, and so is set atomically.
#include "kernels/pull.hpp"

#include <algorithm>
#include <utility>

#include "prepare/level_blocks.hpp"
#include "support/release.hpp"

namespace sluice {
namespace {

struct Segments {
  /// One thread's share of a segment: the `part`th stretch of `words` words.
  template <int words>
  KOKKOS_FUNCTION void pull(std::size_t tile, Index segment, int part) const {
    const Index row = rows(segment);
    if (frontier.is_covered(tile, row)) return;
    Words<words> bits{};
    bool found = false;
    for (Index edge = from.starts(segment); edge < from.starts(segment + 1); ++edge) {
      const Index source = from.items(edge);
      if ((shared_load(frontier.masks_of(tile, source).dirty) & bit_of(source)) == 0) continue;
      bits |= frontier.at(tile, source).part<words>(part);
      found = true;
    }
    if (!found) return;

    Lanes& lanes = frontier.at(tile, row);
    if (is_of_long_row(segment)) {
      if (!absorb_atomically(lanes, bits, part)) return;  // clear() has zeroed it
    } else if (frontier.is_active(tile, row)) {
      if (!lanes.absorb(bits, part)) return;
    } else {
      lanes.assign(bits, part);
      if (part != 0) return;
    }
    const Word dirty = Kokkos::atomic_fetch_or(&frontier.masks_of(tile, row).dirty, bit_of(row));
    if ((dirty & bit_of(row)) == 0) alarms.wake_followers(tile, row);
  }

  KOKKOS_FUNCTION bool is_of_long_row(Index segment) const {
    return (segment > 0 && rows(segment - 1) == rows(segment)) ||
           (segment + 1 < rows.size() && rows(segment + 1) == rows(segment));
  }

  Frontier frontier;
  DeviceArray<Index> rows;
  DeviceCsr from;
  Alarms alarms;
};

struct PullBlock {
  SLUICE_WIDEST_VECTORS KOKKOS_FUNCTION void operator()(std::int32_t block) const {
    fence_beside_atomic();  // the policy fences after a block's writes, but not before its reads
    for (std::size_t tile = 0; tile < segments.frontier.tiles; ++tile) {
      for (std::size_t segment = starts(block); segment < starts(block + 1);) {
        const Word awake = segments.alarms.from(tile, segment);
        if ((awake & 1) != 0) {
          segments.pull<tile_words>(tile, Index(segment++), 0);
        } else {
          segment += awake == 0 ? word_bits - segment % word_bits : lowest_bit(awake);
        }
      }
    }
  }
  Segments segments;
  DeviceArray<Index> starts;
};

using Teams = Kokkos::TeamPolicy<Device>;

/// Neighbouring threads take neighbouring words, so a warp reads whole rows.
template <int words>
struct PullLevels {
  KOKKOS_FUNCTION void operator()(const Teams::member_type& team) const {
    constexpr std::size_t parts = tile_words / words;
    const std::size_t tile = team.league_rank() / teams_per_tile;
    const std::size_t share = team.league_rank() % teams_per_tile;
    for (Index level = first_level; level < last_level; ++level) {
      const std::size_t width = starts(level + 1) - starts(level);
      const std::size_t begin = starts(level) + width * share / teams_per_tile;
      const std::size_t end = starts(level) + width * (share + 1) / teams_per_tile;
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, begin * parts, end * parts),
                           [&](std::size_t item) {
                             if ((segments.alarms.from(tile, item / parts) & 1) == 0) return;
                             segments.pull<words>(tile, Index(item / parts), int(item % parts));
                           });
      team.team_barrier();
    }
  }
  Segments segments;
  DeviceArray<Index> starts;
  Index first_level, last_level;
  std::size_t teams_per_tile;  // 1, unless there is one level
};

struct ZeroRows {
  KOKKOS_FUNCTION void operator()(std::size_t item) const {
    frontier.at(item / rows.size(), rows(item % rows.size())) = {};
  }
  Frontier frontier;
  DeviceArray<Index> rows;
};

struct ResetAlarms {
  KOKKOS_FUNCTION void operator()(std::size_t item) const {
    alarms.awake(item) = sleepless(item % alarms.words);
  }
  Alarms alarms;
  DeviceArray<Word> sleepless;
};

/// For seeds, and for rows that another shard has changed.
struct WakeFromDirtyRows {
  KOKKOS_FUNCTION void operator()(std::size_t item) const {
    const std::size_t first_row = item % frontier.mask_words * word_bits;
    for_each_bit(frontier.masks(item).dirty, [&](int bit) {
      alarms.wake_followers(item / frontier.mask_words, Index(first_row + bit));
    });
  }
  Frontier frontier;
  Alarms alarms;
};

struct Settle {
  KOKKOS_FUNCTION void operator()(std::size_t item) const {
    RowMasks& mask = frontier.masks(item);
    mask.active |= mask.dirty;
    if (item % frontier.mask_words < inner_words) mask.dirty = 0;
  }
  Frontier frontier;
  std::size_t inner_words;
};

}  // namespace

PullSweep::PullSweep(Csr<> successors, Index rows, const BatchPlan& plan)
    : plan_(plan), inner_rows_(successors.rows()) {
  LevelBlocks blocks =
      make_level_blocks(successors, rows, {Index(plan.segment_edges), Index(plan.block_edges)});
  release(successors);
  rows_ = upload("sluice::sweep::segment_rows", std::move(blocks.rows));
  predecessors_ = {upload("sluice::sweep::segment_starts", std::move(blocks.predecessors.starts)),
                   upload("sluice::sweep::predecessors", std::move(blocks.predecessors.items))};
  sleepless_ = upload("sluice::sweep::sleepless", std::move(blocks.sleepless));
  alarms_ = {{upload("sluice::sweep::follower_starts", std::move(blocks.followers.starts)),
              upload("sluice::sweep::followers", std::move(blocks.followers.items))},
             allocate<Word>("sluice::sweep::awake", plan.tiles * sleepless_.size()),
             sleepless_.size()};
  long_rows_ = upload("sluice::sweep::long_rows", std::move(blocks.long_rows));
  host_level_starts_ = blocks.level_starts;
  level_starts_ = upload("sluice::sweep::level_starts", std::move(blocks.level_starts));
  block_starts_ = upload("sluice::sweep::block_starts", std::move(blocks.block_starts));
  if (plan.schedule == Schedule::work_graph && rows_.size() > 0) blocks_.emplace(blocks.dependents);
}

void PullSweep::clear(const Frontier& frontier) const {
  Kokkos::parallel_for("sluice::sweep::zero_long_rows", each_of(frontier.tiles * long_rows_.size()),
                       ZeroRows{frontier, long_rows_});
}

void PullSweep::wake(const Frontier& frontier) const {
  Kokkos::parallel_for("sluice::sweep::reset_alarms", each_of(frontier.tiles * alarms_.words),
                       ResetAlarms{alarms_, sleepless_});
  Kokkos::parallel_for("sluice::sweep::wake", each_of(frontier.tiles * frontier.mask_words),
                       WakeFromDirtyRows{frontier, alarms_});
}

void PullSweep::settle(const Frontier& frontier) const {
  Kokkos::parallel_for("sluice::sweep::settle", each_of(frontier.tiles * frontier.mask_words),
                       Settle{frontier, inner_rows_ / word_bits});
}

void PullSweep::by_work_graph(const Frontier& frontier) {
  wake(frontier);
  if (blocks_) {
    blocks_->run("sluice::sweep::work_graph",
                 PullBlock{{frontier, rows_, predecessors_, alarms_}, block_starts_});
  }
  settle(frontier);
}

void PullSweep::by_levels(const Frontier& frontier) const {
  wake(frontier);
  with_shape(plan_.shape, [&](auto words) {
    PullLevels<decltype(words)::value> kernel{
        {frontier, rows_, predecessors_, alarms_}, level_starts_, 0, 0, 1};
    // The kernel's registers may allow fewer threads than the plan wants.
    const int team_size = std::min(static_cast<int>(plan_.team_size),
                                   Teams(1, 1).team_size_max(kernel, Kokkos::ParallelForTag()));
    for (const LevelLaunch& launch :
         plan_level_launches(plan_, host_level_starts_, frontier.tiles)) {
      kernel.first_level = launch.first_level;
      kernel.last_level = launch.last_level;
      kernel.teams_per_tile = launch.teams_per_tile;
      Kokkos::parallel_for(
          "sluice::sweep::levels",
          Teams(static_cast<int>(frontier.tiles * launch.teams_per_tile), team_size), kernel);
    }
  });
  settle(frontier);
}

}  // namespace sluice
