#include "engine/wave_table.hpp"

#include <algorithm>
#include <bit>

#include "threads/threads.hpp"

namespace sluice {

WaveTable::WaveTable(const Engine& engine, Range queries)
    : engine_(engine),
      queries_(queries),
      first_score_(1 + engine.listings.size()),
      channels_(engine.header.channels.size()),
      width_(width(engine)),
      words_(checked_product(queries.size(), width_)) {
  for_each_index(words_.size(), [&](std::uint64_t i) { words_[i] = 0; });
}

void WaveTable::fill(const Batches& batches, const Batch& batch) {
  const std::span<const TileCounts> counts = engine_.sweeper->counts();
  const std::span<const double> scores = engine_.sweeper->scores();
  const std::size_t own_channels = engine_.grid.sharers.is_root() ? channels_ : 0;
  for_each_task(batch.tiles.size(), [&](std::size_t tile) {
    const Range jobs = batch.tiles[tile].jobs;
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      for (const QueryKey& key : batches.queries_of(jobs.begin + lane)) {
        const std::span<std::uint64_t> words = row(key.query);
        words[0] = counts[tile].vertices[lane];
        for (std::size_t i = 0; i < engine_.listings.size(); ++i) {
          words[1 + i] =
              engine_.listings[i].has_every_vertex() ? words[0] : counts[tile].sinks[lane];
        }
        for (std::size_t c = 0; c < own_channels; ++c) {
          words[first_score_ + c] =
              std::bit_cast<std::uint64_t>(scores[(tile * channels_ + c) * tile_lanes + lane]);
        }
      }
    }
  });
}

void WaveTable::complete(Measures& measures) {
  sum_over(engine_.grid.world, words_);
  const Range kept = measures.keepers.of(engine_.grid.world.rank());
  const Range mine = kept.overlap(queries_);
  for_each_index(mine.size(), [&](std::uint64_t nth) {
    const std::span<const std::uint64_t> words = row(mine.begin + nth - queries_.begin);
    const std::uint64_t at = mine.begin + nth - kept.begin;
    measures.reached[at] = words[0];
    for (std::size_t i = 0; i < measures.lengths.size(); ++i)
      measures.lengths[i][at] = words[1 + i];
    for (std::size_t c = 0; c < channels_; ++c) {
      measures.scores[at * channels_ + c] = std::bit_cast<double>(words[first_score_ + c]);
    }
  });
}

}  // namespace sluice
