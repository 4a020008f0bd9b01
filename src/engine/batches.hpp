#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/wave.hpp"

namespace sluice {

/// The jobs of a tile, lane by lane.
struct TileJobs {
  Range jobs;
  HubSet hubs;         ///< that all of them reach
  std::uint64_t work;  ///< an estimate
};

/// One batch, whose results the sweeper holds.
struct Batch {
  std::span<const TileJobs> tiles;
  double done;  ///< the share of this rank's work that ends with it
};

/// Some queries of a wave, packed into tiles and shared among the query shards.
///
/// Queries with equal seed rows are one job. A tile costs as much as its jobs differ in what they
/// reach, from each other and from the tile before. So jobs are sorted by hubs and places, and
/// neighbouring tiles go to one query shard, the one with the least work so far.
class Batches {
 public:
  /// `queries` index the wave. Every rank must give the same ones.
  Batches(const Engine& engine, const Wave& wave, std::span<const Index> queries);

  Index job_count() const { return static_cast<Index>(job_starts_.size() - 1); }
  std::span<const QueryKey> queries_of(std::uint64_t job) const {
    return {keys_.data() + job_starts_[job], keys_.data() + job_starts_[job + 1]};
  }

  /// Collective. Gives each of this query shard's batches to `solve`, which is a call of the
  /// Sweeper, and then to `read`. Both may be collective over the sharers.
  void run(const std::function<bool(const SweepBatch&)>& solve,
           const std::function<void(const Batch&)>& read) const;

 private:
  void sort_queries(std::span<const Index> queries);
  void form_jobs();
  HubSet hubs_of(std::uint64_t job) const { return wave_.hubs_of(queries_of(job).front().query); }
  TileJobs form_tile(Range jobs) const;
  /// Of the first of `jobs`: fewer than all, if the rest would spoil what the tile can hold.
  TileJobs form_cheap_tile(Range jobs) const;
  void share_tiles();
  /// Lists this shard's seeds of `jobs`, in room for two for each seed of their queries.
  Tile list_seeds(Range jobs, Index first_seed, Seed* seeds) const;

  const Engine& engine_;
  const Wave& wave_;
  Buffer<QueryKey> keys_;
  Buffer<Index> job_starts_;  // among the keys
  std::vector<TileJobs> own_tiles_;
};

}  // namespace sluice
