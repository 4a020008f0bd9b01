#include "engine/measure_pass.hpp"

#include <bit>
#include <numeric>

#include "engine/batches.hpp"

namespace sluice {
namespace {

/// A row of words for each job: its reach, its length in each listing, and its scores' bits. Each
/// shard fills in its part of its own jobs and leaves the rest zero, so one sum of integers over
/// the ranks completes the table and leaves the scores as they are.
class JobTable {
 public:
  JobTable(const Engine& engine, Index jobs)
      : engine_(engine),
        first_score_(1 + engine.listings.size()),
        channels_(engine.header.channels.size()),
        width_(first_score_ + channels_),
        words_(checked_product(jobs, width_)) {}

  /// Collective over the sharers.
  void fill(const Batch& batch, PhaseClock& clock) {
    const auto store = [&](std::size_t column, std::span<const std::uint64_t> counts) {
      batch.for_each_job([&](Index job, std::size_t lane) { at(job, column) = counts[lane]; });
    };
    store(0, engine_.sweeper->count_vertices());
    for (const auto& [jobs, hubs, work] : batch.tiles) {
      const std::uint64_t covered = engine_.closures.own_vertices(hubs);
      for (std::uint64_t job = jobs.begin; job < jobs.end; ++job) at(Index(job), 0) += covered;
    }
    for (std::size_t i = 0; i < engine_.listings.size(); ++i) {
      store(1 + i, engine_.sweeper->count_watched(i, {0, engine_.listings[i].places.size()}));
    }
    clock.lap("count");
    if (channels_ == 0) return;

    const std::vector<double> scores = engine_.sweeper->score();
    batch.for_each_job([&](Index job, std::size_t lane) {
      for (std::size_t c = 0; c < channels_ && engine_.grid.sharers.is_root(); ++c) {
        at(job, first_score_ + c) = std::bit_cast<std::uint64_t>(
            scores[(lane / tile_lanes * channels_ + c) * tile_lanes + lane % tile_lanes]);
      }
    });
    clock.lap("score");
  }

  /// Collective.
  void complete() { sum_over(engine_.grid.world, words_); }

  void append_to(Measures& measures, Index job) {
    measures.reached.push_back(at(job, 0));
    for (std::size_t i = 0; i < measures.lengths.size(); ++i) {
      measures.lengths[i].push_back(at(job, 1 + i));
    }
    for (std::size_t c = 0; c < channels_; ++c) {
      measures.scores.push_back(std::bit_cast<double>(at(job, first_score_ + c)));
    }
  }

 private:
  std::uint64_t& at(Index job, std::size_t column) { return words_[job * width_ + column]; }

  const Engine& engine_;
  std::size_t first_score_, channels_, width_;
  std::vector<std::uint64_t> words_;
};

}  // namespace

Measures measure_queries(const Engine& engine, const QuerySource& queries, PhaseClock& clock,
                         const Progress& progress) {
  const Communicator& world = engine.grid.world;
  Measures measures;
  measures.keepers = Blocks::even(queries.holders().total(), world.size());
  const Range kept = measures.keepers.of(world.rank());
  measures.reached.reserve(kept.size());
  measures.lengths.resize(engine.listings.size());
  for (auto& lengths : measures.lengths) lengths.reserve(kept.size());
  measures.scores.reserve(checked_product(kept.size(), engine.header.channels.size()));

  for (std::uint64_t number = 0; number < queries.wave_count(); ++number) {
    const Wave wave = queries.wave(number);
    std::vector<Index> all(wave.queries.size());
    std::iota(all.begin(), all.end(), 0);
    const Batches batches(engine, wave, all);
    JobTable table(engine, batches.job_count());
    clock.lap("order");

    batches.run([&](const Batch& batch) {
      clock.lap("sweep");
      table.fill(batch, clock);
      progress((static_cast<double>(wave.queries.begin) +
                batch.done * static_cast<double>(wave.queries.size())) /
               static_cast<double>(measures.keepers.total()));
    });

    table.complete();
    const Range mine = kept.overlap(wave.queries);
    for (std::uint64_t query = mine.begin; query < mine.end; ++query) {
      table.append_to(measures, batches.job_of(query - wave.queries.begin));
    }
    clock.lap("combine");
  }
  return measures;
}

}  // namespace sluice
