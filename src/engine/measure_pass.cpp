#include "engine/measure_pass.hpp"

#include "engine/saved_queries.hpp"
#include "threads/threads.hpp"

namespace sluice {
namespace {

/// Collective. Of the queries that this rank keeps, those of the wave that the journal lacks.
Buffer<Index> list_unsolved(const Engine& engine, Range wave, Measures& measures) {
  const Range mine = measures.keepers.of(engine.grid.world.rank()).overlap(wave);
  Buffer<Index> unsolved(mine.size());
  for_each_index(mine.size(),
                 [&](std::uint64_t i) { unsolved[i] = Index(mine.begin - wave.begin + i); });
  if (engine.journal == nullptr) return unsolved;
  const std::vector<bool> is_saved = load_queries(engine, wave, measures);
  const std::uint64_t saved = std::erase_if(
      unsolved, [&](Index query) { return is_saved[wave.begin + query - mine.begin]; });
  measures.resumed += sum_over(engine.grid.world, saved);
  return unsolved;
}

/// Collective.
void measure_wave(const Engine& engine, Wave wave, Measures& measures, PhaseClock& clock,
                  const Progress& progress) {
  const Communicator& world = engine.grid.world;
  const Buffer<Index> unsolved = list_unsolved(engine, wave.queries, measures);
  const Blocks listed = Blocks::of_sizes(world, unsolved.size());
  const Batches batches(engine, wave, unsolved);
  wave.arrays = {};
  JobTable table(engine, batches.jobs().count);

  clock.enter("sweep");
  const auto measure = [&](const SweepBatch& batch) { return engine.sweeper->measure(batch); };
  const auto report = [&](double done) {
    progress((static_cast<double>(wave.queries.end - listed.total()) +
              done * static_cast<double>(listed.total())) /
             static_cast<double>(measures.keepers.total()));
  };
  batches.run(measure, [&](const Batch& batch) {
    table.fill(batch);
    if (engine.journal != nullptr) {
      clock.enter("checkpoint");
      save_queries(engine, wave.queries, batches.jobs(), batch, table);
      clock.enter("sweep");
    }
    if (batch.done < 1) report(batch.done);
  });
  throw_if_any_failed(world);  // so that waiting for the last sweep is not taken for combining
  report(1);                   // whichever rank took the last tiles

  clock.enter("combine");
  table.complete();
  const Index* const jobs = batches.jobs().of_query.data() + listed.of(world.rank()).begin;
  const std::uint64_t first_kept = measures.keepers.of(world.rank()).begin;
  for_each_index(unsolved.size(), [&](std::uint64_t i) {
    measures.store(wave.queries.begin + unsolved[i] - first_kept, table.row(jobs[i]));
  });
}

}  // namespace

Measures measure_queries(const Engine& engine, const QuerySource& queries, PhaseClock& clock,
                         const Progress& progress) {
  const Communicator& world = engine.grid.world;
  Measures measures;
  measures.keepers = Blocks::even(queries.holders().total(), world.size());
  const Range kept = measures.keepers.of(world.rank());
  measures.reached.resize(kept.size());
  measures.lengths.resize(engine.listings.size());
  for (auto& lengths : measures.lengths) lengths.resize(kept.size());
  measures.scores.resize(checked_product(kept.size(), engine.header.channels.size()));

  engine.sweeper->begin_measuring();
  for (std::uint64_t number = 0; number < queries.wave_count(); ++number) {
    clock.enter("order");
    measure_wave(engine, queries.wave(number), measures, clock, progress);
  }
  return measures;
}

}  // namespace sluice
