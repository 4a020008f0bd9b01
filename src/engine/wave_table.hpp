#pragma once

#include <cstdint>
#include <span>

#include "engine/batches.hpp"
#include "engine/measure_pass.hpp"

namespace sluice {

/// A row of words for each query of a wave: its reach, its length in each listing, and its scores'
/// bits. Each shard fills in its part of its own queries and leaves the rest zero, so one sum of
/// integers over the ranks completes the table and leaves the scores as they are.
class WaveTable {
 public:
  WaveTable(const Engine& engine, Range queries);

  static std::size_t width(const Engine& engine) {
    return 1 + engine.listings.size() + engine.header.channels.size();
  }
  std::span<std::uint64_t> row(std::size_t query) { return {&words_[query * width_], width_}; }

  /// Takes the results of a batch from the sweeper.
  void fill(const Batches& batches, const Batch& batch);

  /// Collective. Completes the table, and stores the queries that this rank keeps.
  void complete(Measures& measures);

 private:
  const Engine& engine_;
  Range queries_;
  std::size_t first_score_, channels_, width_;
  Buffer<std::uint64_t> words_;
};

}  // namespace sluice
