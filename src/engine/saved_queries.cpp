#include "engine/saved_queries.hpp"

#include <algorithm>

namespace sluice {

std::vector<char> load_queries(const Engine& engine, Range wave, WaveTable& table) {
  std::vector<char> is_saved;
  if (engine.grid.world.is_root()) {
    const std::size_t width = 1 + WaveTable::width(engine);
    is_saved.resize(wave.size());
    for (const std::size_t record : engine.journal->find(Topic::queries, wave)) {
      const auto words = engine.journal->read(Topic::queries, record).words;
      for (std::size_t at = 0; at + width <= words.size(); at += width) {
        if (!wave.contains(words[at])) continue;
        is_saved[words[at] - wave.begin] = 1;
        std::ranges::copy(words.subspan(at + 1, width - 1),
                          table.row(words[at] - wave.begin).begin());
      }
    }
  }
  return broadcast<char>(engine.grid.world, is_saved);
}

void save_queries(const Engine& engine, Range wave, const Batches& batches, const Batch& batch,
                  WaveTable& table) {
  const bool leads = engine.grid.sharers.is_root();
  std::vector<std::uint64_t> words;
  for (const TileJobs& tile : batch.tiles) {
    for (std::uint64_t job = tile.jobs.begin; job < tile.jobs.end; ++job) {
      for (const QueryKey& key : batches.queries_of(job)) {
        words.push_back(leads ? wave.begin + key.query : 0);
        for (const std::uint64_t word : table.row(key.query)) words.push_back(word);
      }
    }
  }
  sum_over(engine.grid.sharers, words);
  if (!leads) return;
  engine.journal->append(Topic::queries, {wave, 1 + WaveTable::width(engine), words});
  engine.journal->mark_progress();
}

}  // namespace sluice
