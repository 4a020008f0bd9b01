#include "engine/measure_pass.hpp"

#include <numeric>

#include "engine/saved_queries.hpp"

namespace sluice {
namespace {

/// Collective. Solves the queries of the wave that the journal lacks.
void measure_wave(const Engine& engine, const Wave& wave, Measures& measures, PhaseClock& clock,
                  const Progress& progress) {
  WaveTable table(engine, wave.queries);
  Buffer<Index> unsolved(wave.queries.size());
  std::iota(unsolved.begin(), unsolved.end(), 0);
  if (engine.journal != nullptr) {
    const std::vector<char> is_saved = load_queries(engine, wave.queries, table);
    measures.resumed += std::erase_if(unsolved, [&](Index query) { return is_saved[query] != 0; });
  }
  const Batches batches(engine, wave, unsolved);
  clock.lap("order");

  const auto measure = [&](const SweepBatch& batch) { return engine.sweeper->measure(batch); };
  batches.run(measure, [&](const Batch& batch) {
    table.fill(batches, batch);
    clock.lap("sweep");
    if (engine.journal != nullptr) {
      save_queries(engine, wave.queries, batches, batch, table);
      clock.lap("checkpoint");
    }
    progress((static_cast<double>(wave.queries.end - unsolved.size()) +
              batch.done * static_cast<double>(unsolved.size())) /
             static_cast<double>(measures.keepers.total()));
  });
  table.complete(measures);
  clock.lap("combine");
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
    measure_wave(engine, queries.wave(number), measures, clock, progress);
  }
  return measures;
}

}  // namespace sluice
