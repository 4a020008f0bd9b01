#include "engine/job_table.hpp"

#include <bit>

#include "threads/threads.hpp"

namespace sluice {

JobTable::JobTable(const Engine& engine, Index jobs) : engine_(engine), width_(width(engine)) {
  const Grid& grid = engine.grid;
  grid.in_crews([&] {
    words_ = HostArray<std::uint64_t>::allocate(checked_product(jobs, width_));
    if (grid.is_one_crew()) return;  // which fills in every word
    grid.crew.meet();
    const Range share = grid.crew.share_of(words_.size());
    for_each_index(share.size(), [&](std::uint64_t i) { words_[share.begin + i] = 0; });
  });
}

void JobTable::fill(const Batch& batch) {
  const std::span<const TileCounts> counts = engine_.sweeper->counts();
  const std::span<const double> scores = engine_.sweeper->scores();
  const std::size_t first_score = 1 + engine_.listings.size();
  const std::size_t channels = engine_.grid.sharers.is_root() ? width_ - first_score : 0;
  for_each_task(batch.tiles.size(), [&](std::size_t tile) {
    const Range jobs = batch.tiles[tile].jobs;
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      const std::span<std::uint64_t> words = row(jobs.begin + lane);
      words[0] = counts[tile].vertices[lane];
      for (std::size_t i = 0; i < engine_.listings.size(); ++i) {
        words[1 + i] = engine_.listings[i].has_every_vertex() ? words[0] : counts[tile].sinks[lane];
      }
      for (std::size_t c = 0; c < channels; ++c) {
        words[first_score + c] =
            std::bit_cast<std::uint64_t>(scores[(tile * channels + c) * tile_lanes + lane]);
      }
    }
  });
}

void JobTable::complete() {
  const Grid& grid = engine_.grid;
  const Range share = grid.crew.share_of(words_.size());
  grid.among_counterparts(
      [&] { sum_over(grid.counterparts, words_.subspan(share.begin, share.size())); });
  throw_if_any_failed(grid.world);  // each member goes on to read the others' shares
}

}  // namespace sluice
