#include "engine/saved_queries.hpp"

namespace sluice {

SavedQueries load_queries(const Engine& engine, Range wave) {
  SavedQueries saved;
  if (engine.journal == nullptr) return saved;
  if (engine.grid.world.is_root()) {
    const std::size_t width = 1 + JobTable::width(engine);
    std::vector<bool> is_saved(wave.size());
    for (const std::size_t record : engine.journal->find(Topic::queries, wave)) {
      const auto words = engine.journal->read(Topic::queries, record).words;
      for (std::size_t at = 0; at + width <= words.size(); at += width) {
        if (!wave.contains(words[at]) || is_saved[words[at] - wave.begin]) continue;
        is_saved[saved.queries.emplace_back(words[at] - wave.begin)] = true;
        saved.rows.insert(saved.rows.end(), &words[at + 1], words.data() + at + width);
      }
    }
  }
  saved.queries = broadcast<Index>(engine.grid.world, saved.queries);
  return saved;
}

QuerySaver::QuerySaver(const Engine& engine, Range wave, const Batches& batches,
                       std::span<const Index> queries)
    : engine_(engine), wave_(wave), queries_of_job_(make_csr(batches.job_count(), [&](auto emit) {
        for (std::size_t i = 0; i < queries.size(); ++i) emit(batches.job_of(i), queries[i]);
      })) {}

void QuerySaver::save(const Batch& batch, JobTable& table) {
  const bool leads = engine_.grid.sharers.is_root();
  words_.clear();
  batch.for_each_job([&](Index job, std::size_t /*lane*/) {
    for (const Index query : queries_of_job_.row(job)) {
      words_.push_back(leads ? wave_.begin + query : 0);
      for (const std::uint64_t word : table.row(job)) words_.push_back(word);
    }
  });
  sum_over(engine_.grid.sharers, words_);
  if (!leads) return;
  engine_.journal->append(Topic::queries, {wave_, 1 + JobTable::width(engine_), words_});
  engine_.journal->mark_progress();
}

}  // namespace sluice
