#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/batches.hpp"
#include "engine/measure_pass.hpp"

namespace sluice {

/// A row of words for each job: its reach, its length in each listing, and its scores' bits. Each
/// shard fills in its part of its own jobs and leaves the rest zero, so one sum of integers over
/// the ranks completes the table and leaves the scores as they are.
class JobTable {
 public:
  JobTable(const Engine& engine, std::uint64_t jobs);

  static std::size_t width(const Engine& engine) {
    return 1 + engine.listings.size() + engine.header.channels.size();
  }
  std::span<std::uint64_t> row(std::size_t job) { return {&words_[job * width_], width_}; }

  /// Collective over the sharers.
  void fill(const Batch& batch, PhaseClock& clock);
  /// Collective.
  void complete() { sum_over(engine_.grid.world, words_); }

  void append_to(Measures& measures, std::size_t job);

 private:
  const Engine& engine_;
  std::size_t first_score_, channels_, width_;
  std::vector<std::uint64_t> words_;
};

}  // namespace sluice
