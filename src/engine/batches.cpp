#include "engine/batches.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <queue>
#include <utility>

#include "engine/pace.hpp"

namespace sluice {

Batches::Batches(const Engine& engine, const Wave& wave, Buffer<Index> own_queries)
    : engine_(engine) {
  const Grid& grid = engine.grid;
  const bool is_sharded = grid.graph_shards() > 1;
  own_queries = grid.deliver_to_all(std::move(own_queries));
  grid.in_crews([&] {
    jobs_ = form_jobs(engine, wave, std::move(own_queries));
    const Buffer<std::uint64_t> zero(is_sharded || grid.crew.is_leader() ? 1 : 0, 0);
    taken_ =
        is_sharded ? HostArray(Buffer<std::uint64_t>(zero)) : HostArray<std::uint64_t>::join(zero);
  });
  rivals_ = is_sharded ? 1 : grid.crew.size();
  is_sharded ? deal_tiles(grid.query_shards(), grid.query_shard())
             : deal_tiles(grid.replicas(), grid.replica());
}

TileJobs Batches::form_tile(Range jobs) const {
  HubSet of_any = jobs_.hubs_of(jobs.begin), of_all = of_any;
  const bool is_uniform =
      engine_.tuning.group_similar_queries && jobs_.hubs_of(jobs.end - 1) == of_any;
  for (std::uint64_t job = jobs.begin; job < jobs.end && !is_uniform; ++job) {
    of_any |= jobs_.hubs_of(job);
    of_all &= jobs_.hubs_of(job);
  }
  // Held rows cost the sweep nothing, but scores and lists still have to go through them.
  const std::uint64_t reached = engine_.hubs.sampled_rows(of_any);
  const bool only_counts = engine_.header.channels.empty() && engine_.listings.empty();
  const std::uint64_t rows =
      reached - engine_.hubs.sampled_rows(of_all) + (only_counts ? 0 : reached / 2);
  constexpr std::uint64_t outside_closures = 8;  // a guess, in rows of the sample
  return {jobs, of_all, rows + outside_closures};
}

TileJobs Batches::form_cheap_tile(Range jobs) const {
  TileJobs tile = form_tile(jobs);
  if (!engine_.tuning.group_similar_queries) return tile;

  // Jobs ascend by their hubs, so the largest hub that not all of them reach parts them in two.
  while (const HubSet hub =
             std::bit_floor(jobs_.hubs_of(jobs.begin) ^ jobs_.hubs_of(jobs.end - 1))) {
    std::uint64_t middle = jobs.begin;
    while ((jobs_.hubs_of(middle) & hub) == 0) ++middle;
    const TileJobs first = form_tile({jobs.begin, middle});
    if (4 * (first.work + form_tile({middle, jobs.end}).work) > 3 * tile.work) break;
    tile = first;
    jobs = first.jobs;
  }
  return tile;
}

void Batches::deal_tiles(int takers, int own) {
  const Range all{0, jobs_.count};
  const std::uint64_t lanes =
      std::min<std::uint64_t>(tile_lanes, divide_up(all.size(), engine_.grid.query_shards()));
  std::vector<TileJobs> tiles;
  for (std::uint64_t first = 0; first < all.end; first = tiles.back().jobs.end) {
    tiles.push_back(form_cheap_tile(all.overlap({first, first + lanes})));
  }

  // The estimates are rough, so each taker gets tiles from many parts of the order. Neighbours go
  // to one taker, the one with the least work so far.
  constexpr std::size_t least_parts_per_taker = 16, most_neighbours = 16;
  const std::size_t neighbours =
      std::clamp<std::size_t>(tiles.size() / takers / least_parts_per_taker, 1, most_neighbours);
  using Load = std::pair<std::uint64_t, int>;  // (work, taker)
  std::priority_queue<Load, std::vector<Load>, std::greater<>> lightest;
  for (int taker = 0; taker < takers; ++taker) lightest.emplace(0, taker);
  for (std::size_t first = 0; first < tiles.size(); first += neighbours) {
    auto [load, taker] = lightest.top();
    lightest.pop();
    for (std::size_t tile = first; tile < std::min(tiles.size(), first + neighbours); ++tile) {
      load += tiles[tile].work;
      if (taker == own) tiles_.push_back(tiles[tile]);
    }
    lightest.emplace(load, taker);
  }
}

Range Batches::take_tiles(std::uint64_t most) const {
  const std::atomic_ref taken(taken_[0]);
  const Range all{0, tiles_.size()};
  if (rivals_ > 1) {
    // Ever fewer, so that no rank is left with much when the others have ended.
    constexpr std::uint64_t turns_left = 8;
    const std::uint64_t left = all.overlap({taken.load(), all.end}).size();
    most = std::min(most, std::max(engine_.plan.workers, left / (turns_left * rivals_)));
  }
  const std::uint64_t first = taken.fetch_add(most);
  return all.overlap({first, first + most});
}

void Batches::run(const std::function<bool(const SweepBatch&)>& solve,
                  const std::function<void(const Batch&)>& read) const {
  Pace pace(engine_.plan.workers);
  const auto width = [&] { return std::min(engine_.sweeper->batch_tiles(), pace.tiles()); };
  engine_.grid.among_sharers([&] {
    for (Range own; own.size() > 0 || (own = take_tiles(width())).size() > 0;) {
      const auto batch = std::span(tiles_).subspan(own.begin, std::min(own.size(), width()));
      std::vector<Tile> tiles;
      std::vector<HubSet> hubs;
      for (const TileJobs& tile : batch) {
        tiles.push_back({Index(tile.jobs.size()), Index(tile.jobs.begin)});
        hubs.push_back(tile.hubs);
      }
      if (!solve({tiles, *jobs_.seeds, hubs})) continue;

      pace.note(batch.size());
      own.begin += batch.size();
      read({batch, static_cast<double>(own.begin) / static_cast<double>(tiles_.size())});
    }
  });
}

}  // namespace sluice
