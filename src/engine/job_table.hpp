#pragma once

#include <cstdint>
#include <span>

#include "engine/batches.hpp"

namespace sluice {

/// A row of words for each job: its reach, its length in each listing, and its scores' bits. A crew
/// fills in its shard's part of its own jobs and leaves the rest zero, so one sum of integers over
/// the crews completes the table and leaves the scores as they are.
class JobTable {
 public:
  /// Collective.
  JobTable(const Engine& engine, Index jobs);

  static std::size_t width(const Engine& engine) {
    return 1 + engine.listings.size() + engine.header.channels.size();
  }
  std::span<std::uint64_t> row(std::size_t job) const {
    return words_.subspan(job * width_, width_);
  }

  /// Takes the results of a batch from the sweeper.
  void fill(const Batch& batch);

  /// Collective.
  void complete();

 private:
  const Engine& engine_;
  std::size_t width_;
  HostArray<std::uint64_t> words_;
};

}  // namespace sluice
