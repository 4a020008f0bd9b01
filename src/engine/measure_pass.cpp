#include "engine/measure_pass.hpp"

#include <algorithm>
#include <optional>

#include "engine/saved_queries.hpp"

namespace sluice {
namespace {

/// Collective. Solves the queries of the wave that the journal lacks.
void measure_wave(const Engine& engine, const Wave& wave, Measures& measures, PhaseClock& clock,
                  const Progress& progress) {
  const SavedQueries saved = load_queries(engine, wave.queries);
  measures.resumed += saved.queries.size();

  // The table has a row for each job, and then one for each saved query.
  std::vector<Index> row_of(wave.queries.size(), no_index), unsolved;
  for (Index row = 0; row < saved.queries.size(); ++row) row_of[saved.queries[row]] = row;
  unsolved.reserve(row_of.size() - saved.queries.size());
  for (Index query = 0; query < row_of.size(); ++query) {
    if (row_of[query] == no_index) unsolved.push_back(query);
  }
  const Batches batches(engine, wave, unsolved);
  for (const Index query : saved.queries) row_of[query] += batches.job_count();
  for (std::size_t i = 0; i < unsolved.size(); ++i) row_of[unsolved[i]] = batches.job_of(i);
  JobTable table(engine, batches.job_count() + saved.queries.size());
  if (!saved.rows.empty()) std::ranges::copy(saved.rows, table.row(batches.job_count()).data());
  clock.lap("order");

  std::optional<QuerySaver> saver;
  if (engine.journal != nullptr) saver.emplace(engine, wave.queries, batches, unsolved);
  batches.run([&](const Batch& batch) {
    clock.lap("sweep");
    table.fill(batch, clock);
    if (saver) {
      saver->save(batch, table);
      clock.lap("checkpoint");
    }
    progress((static_cast<double>(wave.queries.end - unsolved.size()) +
              batch.done * static_cast<double>(unsolved.size())) /
             static_cast<double>(measures.keepers.total()));
  });

  table.complete();
  const Range mine = measures.keepers.of(engine.grid.world.rank()).overlap(wave.queries);
  for (std::uint64_t query = mine.begin; query < mine.end; ++query) {
    table.append_to(measures, row_of[query - wave.queries.begin]);
  }
  clock.lap("combine");
}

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
    measure_wave(engine, queries.wave(number), measures, clock, progress);
  }
  return measures;
}

}  // namespace sluice
