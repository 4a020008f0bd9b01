#include "engine/job_table.hpp"

#include <bit>

namespace sluice {

JobTable::JobTable(const Engine& engine, std::uint64_t jobs)
    : engine_(engine),
      first_score_(1 + engine.listings.size()),
      channels_(engine.header.channels.size()),
      width_(width(engine)),
      words_(checked_product(jobs, width_)) {}

void JobTable::fill(const Batch& batch, PhaseClock& clock) {
  const auto store = [&](std::size_t column, std::span<const std::uint64_t> counts) {
    batch.for_each_job([&](Index job, std::size_t lane) { row(job)[column] = counts[lane]; });
  };
  store(0, engine_.sweeper->count_vertices());
  for (const auto& [jobs, hubs, work] : batch.tiles) {
    const std::uint64_t covered = engine_.closures.own_vertices(hubs);
    for (std::uint64_t job = jobs.begin; job < jobs.end; ++job) row(job)[0] += covered;
  }
  for (std::size_t i = 0; i < engine_.listings.size(); ++i) {
    store(1 + i, engine_.sweeper->count_watched(i, {0, engine_.listings[i].places.size()}));
  }
  clock.lap("count");
  if (channels_ == 0) return;

  const auto scores = engine_.sweeper->score();
  batch.for_each_job([&](Index job, std::size_t lane) {
    for (std::size_t c = 0; c < channels_ && engine_.grid.sharers.is_root(); ++c) {
      row(job)[first_score_ + c] = std::bit_cast<std::uint64_t>(
          scores[(lane / tile_lanes * channels_ + c) * tile_lanes + lane % tile_lanes]);
    }
  });
  clock.lap("score");
}

void JobTable::append_to(Measures& measures, std::size_t job) {
  const std::span<const std::uint64_t> words = row(job);
  measures.reached.push_back(words[0]);
  for (std::size_t i = 0; i < measures.lengths.size(); ++i) {
    measures.lengths[i].push_back(words[1 + i]);
  }
  for (const std::uint64_t bits : words.subspan(first_score_)) {
    measures.scores.push_back(std::bit_cast<double>(bits));
  }
}

}  // namespace sluice
