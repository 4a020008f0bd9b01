#include "engine/saved_queries.hpp"

#include <algorithm>
#include <iterator>

namespace sluice {

std::vector<bool> load_queries(const Engine& engine, Range wave, Measures& measures) {
  const Communicator& world = engine.grid.world;
  const Range kept = measures.keepers.of(world.rank()), mine = kept.overlap(wave);
  const std::size_t width = 1 + JobTable::width(engine);
  std::vector<std::size_t> records;
  if (world.is_root()) records = engine.journal->find(Topic::queries, wave);

  std::vector<bool> is_saved(mine.size());
  for (std::uint64_t i = 0, count = max_over(world, records.size()); i < count; ++i) {
    std::span<const std::uint64_t> words;
    if (world.is_root()) words = engine.journal->read(Topic::queries, records[i]).words;
    std::vector<std::vector<std::uint64_t>> by_keeper(world.size());
    for (; words.size() >= width; words = words.subspan(width)) {
      if (!wave.contains(words[0])) continue;
      std::ranges::copy(words.first(width),
                        std::back_inserter(by_keeper[measures.keepers.owner(words[0])]));
    }
    const auto rows = all_to_all<std::uint64_t>(world, {by_keeper.begin(), by_keeper.end()}).items;
    for (words = rows; !words.empty(); words = words.subspan(width)) {
      is_saved[words[0] - mine.begin] = true;
      measures.store(words[0] - kept.begin, words.subspan(1, width - 1));
    }
  }
  return is_saved;
}

void save_queries(const Engine& engine, Range wave, const Jobs& jobs, const Batch& batch,
                  const JobTable& table) {
  const bool leads = engine.grid.sharers.is_root();
  std::vector<std::uint64_t> words;
  for (const TileJobs& tile : batch.tiles) {
    for (std::uint64_t job = tile.jobs.begin; job < tile.jobs.end; ++job) {
      for (const Index query : jobs.queries_of(job)) {
        words.push_back(leads ? wave.begin + query : 0);
        for (const std::uint64_t word : table.row(job)) words.push_back(word);
      }
    }
  }
  sum_over(engine.grid.sharers, words);
  if (!leads) return;
  engine.journal->append(Topic::queries, {wave, 1 + JobTable::width(engine), words});
  engine.journal->mark_progress();
}

}  // namespace sluice
