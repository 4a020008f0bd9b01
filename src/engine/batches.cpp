#include "engine/batches.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <queue>
#include <utility>

#include "engine/pace.hpp"
#include "threads/radix_sort.hpp"
#include "threads/scan.hpp"

namespace sluice {

Batches::Batches(const Engine& engine, const Wave& wave, std::span<const Index> queries)
    : engine_(engine), wave_(wave) {
  sort_queries(queries);
  form_jobs();
  share_tiles();
}

void Batches::sort_queries(std::span<const Index> queries) {
  const bool is_sharded = engine_.grid.graph_shards() > 1;
  const auto key_of = [&](Index query) {
    const std::span<const Slot> seeds = wave_.seeds_of(query);
    if (seeds.empty()) return QueryKey{0, query, 0};
    QueryKey key{wave_.places[wave_.starts[query]], query,
                 is_sharded ? Index(engine_.placement.shards().owner(seeds[0])) : 0};
    // The further seeds go into the lowest bits, which brings equal queries together.
    for (const Slot seed : seeds.subspan(1)) key.places ^= scramble(key.places + seed) >> 32;
    return key;
  };
  keys_.resize(queries.size());
  for_each_index(queries.size(), [&](std::uint64_t i) { keys_[i] = key_of(queries[i]); });

  if (!engine_.tuning.group_similar_queries) return;
  radix_sort(keys_, [](const QueryKey& key) { return key.places; });
  if (is_sharded) radix_sort(keys_, [](const QueryKey& key) { return key.shard; });
  if (!wave_.hubs.empty())
    radix_sort(keys_, [&](const QueryKey& key) { return wave_.hubs[key.query]; });
}

void Batches::form_jobs() {
  const auto starts_job = [&](std::uint64_t i) {
    if (i == 0 || !engine_.tuning.merge_equal_queries) return true;
    const QueryKey &before = keys_[i - 1], &key = keys_[i];
    if (before.places != key.places || before.shard != key.shard) return true;
    const auto first = wave_.seeds_of(before.query), second = wave_.seeds_of(key.query);
    return !(first.size() == 1 && second.size() == 1) && !std::ranges::equal(first, second);
  };
  lay_out(
      keys_.size(), [&](std::uint64_t i) { return starts_job(i) ? 1 : 0; },
      [&](std::uint64_t jobs) { job_starts_.resize(jobs + 1); },
      [&](std::uint64_t i, std::uint64_t job) { job_starts_[job] = static_cast<Index>(i); });
  job_starts_.back() = static_cast<Index>(keys_.size());
}

TileJobs Batches::form_tile(Range jobs) const {
  HubSet of_any = hubs_of(jobs.begin), of_all = of_any;
  const bool is_uniform = engine_.tuning.group_similar_queries && hubs_of(jobs.end - 1) == of_any;
  for (std::uint64_t job = jobs.begin; job < jobs.end && !is_uniform; ++job) {
    of_any |= hubs_of(job);
    of_all &= hubs_of(job);
  }
  // Held rows cost the sweep nothing, but scores and lists still have to go through them.
  const std::uint64_t reached = engine_.order.hubs.sampled_rows(of_any);
  const bool only_counts = engine_.header.channels.empty() && engine_.listings.empty();
  const std::uint64_t rows =
      reached - engine_.order.hubs.sampled_rows(of_all) + (only_counts ? 0 : reached / 2);
  constexpr std::uint64_t outside_closures = 8;  // a guess, in rows of the sample
  return {jobs, of_all, rows + outside_closures};
}

TileJobs Batches::form_cheap_tile(Range jobs) const {
  TileJobs tile = form_tile(jobs);
  if (!engine_.tuning.group_similar_queries) return tile;

  // Jobs ascend by their hubs, so the largest hub that not all of them reach parts them in two.
  while (const HubSet hub = std::bit_floor(hubs_of(jobs.begin) ^ hubs_of(jobs.end - 1))) {
    std::uint64_t middle = jobs.begin;
    while ((hubs_of(middle) & hub) == 0) ++middle;
    const TileJobs first = form_tile({jobs.begin, middle});
    if (4 * (first.work + form_tile({middle, jobs.end}).work) > 3 * tile.work) break;
    tile = first;
    jobs = first.jobs;
  }
  return tile;
}

void Batches::share_tiles() {
  const int shards = engine_.grid.query_shards();
  const std::uint64_t lanes = std::min<std::uint64_t>(tile_lanes, divide_up(job_count(), shards));
  std::vector<TileJobs> tiles;
  for (std::uint64_t first = 0; first < job_count(); first = tiles.back().jobs.end) {
    tiles.push_back(form_cheap_tile(Range{0, job_count()}.overlap({first, first + lanes})));
  }

  // The estimates are rough, so each query shard gets tiles from many parts of the order.
  constexpr std::size_t least_parts_per_shard = 16, most_neighbours = 16;
  const std::size_t neighbours =
      std::clamp<std::size_t>(tiles.size() / shards / least_parts_per_shard, 1, most_neighbours);
  using Load = std::pair<std::uint64_t, int>;  // (work, query shard)
  std::priority_queue<Load, std::vector<Load>, std::greater<>> lightest;
  for (int shard = 0; shard < shards; ++shard) lightest.emplace(0, shard);
  for (std::size_t first = 0; first < tiles.size(); first += neighbours) {
    auto [load, shard] = lightest.top();
    lightest.pop();
    for (std::size_t tile = first; tile < std::min(tiles.size(), first + neighbours); ++tile) {
      load += tiles[tile].work;
      if (shard == engine_.grid.query_shard()) own_tiles_.push_back(tiles[tile]);
    }
    lightest.emplace(load, shard);
  }
}

Tile Batches::list_seeds(Range jobs, Index first_seed, Seed* seeds) const {
  const Range own = engine_.placement.shards().of(engine_.grid.graph_shard());
  Index next = first_seed;
  for (Index lane = 0; lane < jobs.size(); ++lane) {
    for (const Slot slot : wave_.seeds_of(queries_of(jobs.begin + lane).front().query)) {
      if (!own.contains(slot)) continue;
      const Start start = engine_.order.starts[slot - own.begin];
      seeds[next++] = {start.rows[0], lane};
      if (start.rows[1] != start.rows[0]) seeds[next++] = {start.rows[1], lane};
    }
  }
  return {static_cast<Index>(jobs.size()), first_seed, next - first_seed};
}

void Batches::run(const std::function<bool(const SweepBatch&)>& solve,
                  const std::function<void(const Batch&)>& read) const {
  std::uint64_t all_work = 0, work_done = 0;
  for (const TileJobs& tile : own_tiles_) all_work += tile.work;
  Buffer<Seed> seeds;
  Pace pace(engine_.plan.workers);

  engine_.grid.among_sharers([&] {
    for (std::span<const TileJobs> left = own_tiles_; !left.empty();) {
      const auto jobs =
          left.first(std::min({left.size(), engine_.sweeper->batch_tiles(), pace.tiles()}));
      std::vector<std::uint64_t> firsts(jobs.size() + 1);
      for_each_task(jobs.size(), [&](std::size_t tile) {
        std::uint64_t count = 0;
        for (auto [job, end] = jobs[tile].jobs; job < end; ++job) {
          count += 2 * wave_.seeds_of(queries_of(job).front().query).size();
        }
        firsts[tile + 1] = count;
      });
      std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
      seeds.resize(checked_index(firsts.back(), "seeds"));
      std::vector<Tile> tiles(jobs.size());
      std::vector<HubSet> hubs(jobs.size());
      for_each_task(jobs.size(), [&](std::size_t tile) {
        tiles[tile] = list_seeds(jobs[tile].jobs, static_cast<Index>(firsts[tile]), seeds.data());
        hubs[tile] = jobs[tile].hubs;
      });
      if (!solve({tiles, seeds, hubs})) continue;

      pace.note(jobs.size());
      left = left.subspan(jobs.size());
      for (const TileJobs& tile : jobs) work_done += tile.work;
      read({jobs, static_cast<double>(work_done) / static_cast<double>(all_work)});
    }
  });
}

}  // namespace sluice
