#include "engine/batches.hpp"

#include <algorithm>
#include <bit>
#include <queue>
#include <utility>

#include "support/radix_sort.hpp"

namespace sluice {

Batches::Batches(const Engine& engine, const Wave& wave, std::span<const Index> queries)
    : engine_(engine), wave_(wave) {
  form_jobs(queries);
  share_tiles();
}

void Batches::form_jobs(std::span<const Index> queries) {
  struct Key {
    std::uint64_t value;
    Index at, seed_count;
  };
  const auto seeds_of = [&](const Key& key) { return wave_.seeds.row(queries[key.at]); };
  const auto by_value = [](const Key& key) { return key.value; };
  std::vector<Key> keys(queries.size());
  for (Index at = 0; at < keys.size(); ++at) {
    const std::span<const RemoteRow> seeds = wave_.seeds.row(queries[at]);
    const RemoteRow first = seeds.empty() ? RemoteRow{} : seeds.front();
    keys[at] = {std::uint64_t(first.shard) << 32 | first.row, at, Index(seeds.size())};
  }
  radix_sort(keys, by_value);
  const auto tied = [](const Key& a, const Key& b) { return a.value == b.value; };
  const auto before = [&](const Key& a, const Key& b) {
    if (a.seed_count != b.seed_count || a.seed_count < 2) return a.seed_count < b.seed_count;
    const auto first = seeds_of(a), second = seeds_of(b);
    return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end());
  };
  break_ties(keys, tied, before);

  struct Job {
    std::uint64_t value;
    Index first_key, keys;
  };
  std::vector<Job> jobs;
  jobs.reserve(keys.size());
  for (Index i = 0; i < keys.size(); ++i) {
    if (i > 0 && engine_.tuning.merge_equal_queries && tied(keys[i - 1], keys[i]) &&
        !before(keys[i - 1], keys[i])) {
      ++jobs.back().keys;
    } else {
      const Index at = keys[i].at;
      jobs.push_back({engine_.tuning.group_similar_queries ? wave_.hubs[queries[at]] : at, i, 1});
    }
  }
  radix_sort(jobs, [](const Job& job) { return job.value; });

  job_of_.resize(keys.size());
  job_queries_.reserve(jobs.size());
  for (const Job& job : jobs) {
    for (Index i = 0; i < job.keys; ++i) job_of_[keys[job.first_key + i].at] = job_count();
    job_queries_.push_back(queries[keys[job.first_key].at]);
  }
}

TileJobs Batches::form_tile(Range jobs) const {
  HubSet of_any = 0, of_all = engine_.tuning.cover_hub_closures ? ~HubSet{0} : 0;
  for (std::uint64_t job = jobs.begin; job < jobs.end; ++job) {
    of_any |= wave_.hubs[job_queries_[job]];
    of_all &= wave_.hubs[job_queries_[job]];
  }
  // Covered rows cost the sweep nothing, but scores and lists still have to go through them.
  const std::uint64_t reached = engine_.closures.sampled_rows(of_any);
  const bool only_counts = engine_.header.channels.empty() && engine_.listings.empty();
  const std::uint64_t rows =
      reached - engine_.closures.sampled_rows(of_all) + (only_counts ? 0 : reached / 2);
  constexpr std::uint64_t outside_closures = 8;  // a guess, in rows of the sample
  return {jobs, of_all, rows + outside_closures};
}

TileJobs Batches::form_cheap_tile(Range jobs) const {
  const auto hubs_of = [&](std::uint64_t job) { return wave_.hubs[job_queries_[job]]; };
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
  const std::uint64_t lanes = std::min(tile_lanes, divide_up(job_count(), shards));
  std::vector<TileJobs> tiles;
  for (std::uint64_t first = 0; first < job_count(); first = tiles.back().jobs.end) {
    tiles.push_back(form_cheap_tile(Range{0, job_count()}.overlap({first, first + lanes})));
  }
  std::stable_sort(tiles.begin(), tiles.end(),
                   [](const TileJobs& a, const TileJobs& b) { return a.work > b.work; });

  using Load = std::pair<std::uint64_t, int>;  // (work, query shard)
  std::priority_queue<Load, std::vector<Load>, std::greater<>> lightest;
  for (int shard = 0; shard < shards; ++shard) lightest.emplace(0, shard);
  for (const TileJobs& tile : tiles) {
    const auto [load, shard] = lightest.top();
    lightest.pop();
    lightest.emplace(load + tile.work, shard);
    if (shard == engine_.grid.query_shard()) own_tiles_.push_back(tile);
  }
}

void Batches::seed(const Batch& batch) const {
  engine_.sweeper->start(batch.tiles.size(), [&](std::size_t at) {
    Tile tile{{}, batch.tiles[at].hubs};
    for (std::size_t lane = 0; lane < batch.tiles[at].jobs.size(); ++lane) tile.used.set(lane);
    return tile;
  });
  batch.for_each_job([&](Index job, std::size_t lane) {
    for (const auto [shard, row] : wave_.seeds.row(job_queries_[job])) {
      if (shard == engine_.grid.graph_shard()) engine_.sweeper->seed(lane, row);
    }
  });
}

void Batches::run(const std::function<void(const Batch&)>& read) const {
  std::uint64_t all_work = 0, work_done = 0;
  for (const TileJobs& tile : own_tiles_) all_work += tile.work;

  engine_.grid.among_sharers([&] {
    for (std::span<const TileJobs> left = own_tiles_; !left.empty();) {
      const auto tiles = left.first(std::min<std::size_t>(left.size(), engine_.plan.tiles));
      left = left.subspan(tiles.size());
      for (const TileJobs& tile : tiles) work_done += tile.work;
      const Batch batch{tiles, static_cast<double>(work_done) / static_cast<double>(all_work)};
      seed(batch);
      engine_.sweeper->propagate();
      read(batch);
    }
  });
}

}  // namespace sluice
