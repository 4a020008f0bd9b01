#include "engine/batches.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

namespace sluice {

Batches::Batches(const Engine& engine, const Wave& wave, std::span<const Index> queries)
    : engine_(engine), wave_(wave) {
  form_jobs(queries);
  share_tiles();
}

void Batches::form_jobs(std::span<const Index> queries) {
  struct Key {
    Word landmarks;
    RemoteRow first_seed;
    Index at;
  };
  std::vector<Key> keys(queries.size());
  for (Index at = 0; at < keys.size(); ++at) {
    const std::span<const RemoteRow> seeds = wave_.seeds.row(queries[at]);
    keys[at] = {wave_.landmarks[queries[at]], seeds.empty() ? RemoteRow{} : seeds.front(), at};
  }
  const auto before = [&](const Key& a, const Key& b) {
    if (a.landmarks != b.landmarks) return a.landmarks < b.landmarks;
    if (a.first_seed != b.first_seed) return a.first_seed < b.first_seed;
    const auto first = wave_.seeds.row(queries[a.at]);
    const auto second = wave_.seeds.row(queries[b.at]);
    return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end());
  };
  std::sort(keys.begin(), keys.end(), before);

  job_of_.resize(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i == 0 || before(keys[i - 1], keys[i])) job_queries_.push_back(queries[keys[i].at]);
    job_of_[keys[i].at] = job_count() - 1;
  }
}

std::uint64_t Batches::estimate_work(Range jobs) const {
  Word landmarks = 0;
  for (std::uint64_t job = jobs.begin; job < jobs.end; ++job) {
    landmarks |= wave_.landmarks[job_queries_[job]];
  }
  // In half the rows between two landmarks: a tile that meets none is still not free.
  return 2 * std::popcount(landmarks) + 1;
}

void Batches::share_tiles() {
  const int shards = engine_.grid.query_shards();
  const std::uint64_t lanes = std::min(tile_lanes, divide_up(job_count(), shards));
  std::vector<std::pair<std::uint64_t, Range>> tiles;
  for (std::uint64_t first = 0; first < job_count(); first += lanes) {
    const Range jobs = Range{0, job_count()}.overlap({first, first + lanes});
    tiles.emplace_back(estimate_work(jobs), jobs);
  }
  std::stable_sort(tiles.begin(), tiles.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });

  using Load = std::pair<std::uint64_t, int>;  // (work, query shard)
  std::priority_queue<Load, std::vector<Load>, std::greater<>> lightest;
  for (int shard = 0; shard < shards; ++shard) lightest.emplace(0, shard);
  for (const auto& [work, jobs] : tiles) {
    const auto [load, shard] = lightest.top();
    lightest.pop();
    lightest.emplace(load + work, shard);
    if (shard == engine_.grid.query_shard()) own_tiles_.push_back(jobs);
  }
  schedule_ = choose_schedule(engine_.schedule, divide_up(tiles.size(), shards), engine_.workers);
}

void Batches::run(const std::function<void(const Batch&)>& read) const {
  std::uint64_t all_work = 0;
  for (const Range tile : own_tiles_) all_work += estimate_work(tile);

  engine_.grid.sharers.together([&] {
    std::uint64_t work_done = 0;
    std::vector<Arrival> seeds;
    for (std::span<const Range> left = own_tiles_; !left.empty();) {
      const auto tiles = left.first(std::min<std::size_t>(left.size(), engine_.plan.tiles));
      left = left.subspan(tiles.size());
      for (const Range tile : tiles) work_done += estimate_work(tile);
      const Batch batch{tiles, static_cast<double>(work_done) / static_cast<double>(all_work)};

      seeds.clear();
      batch.for_each_job([&](Index job, std::size_t lane) {
        for (const auto [shard, row] : wave_.seeds.row(job_queries_[job])) {
          if (shard != engine_.grid.graph_shard()) continue;
          seeds.push_back({static_cast<Index>(lane / tile_lanes), row, {}});
          seeds.back().lanes.words[lane % tile_lanes / word_bits] = bit_of(lane);
        }
      });
      engine_.sweeper->propagate(tiles.size(), seeds, schedule_);
      read(batch);
    }
  });
}

}  // namespace sluice
