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
  HubSet hubs;         ///< whose closures are covered
  std::uint64_t work;  ///< an estimate
};

/// One batch, as the sweeper holds it after propagating.
struct Batch {
  std::span<const TileJobs> tiles;
  double done;  ///< the share of this rank's work that ends with it

  /// Calls `visit(job, lane)`; lanes count on from one tile to the next.
  template <class Visit>
  void for_each_job(Visit visit) const {
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
      for (std::uint64_t lane = 0; lane < tiles[tile].jobs.size(); ++lane) {
        visit(static_cast<Index>(tiles[tile].jobs.begin + lane), tile * tile_lanes + lane);
      }
    }
  }
};

/// Some queries of a wave, packed into tiles and shared among the query shards.
///
/// Queries with equal seed rows are one job. A tile costs as much as the union of what its jobs
/// reach, so jobs that reach the same hubs, and then those with near seeds, go together. The
/// costliest tile goes first, to the query shard with the least work so far.
class Batches {
 public:
  /// `queries` index the wave. Every rank must give the same ones.
  Batches(const Engine& engine, const Wave& wave, std::span<const Index> queries);

  Index job_count() const { return static_cast<Index>(job_queries_.size()); }
  /// The job of `queries[i]`.
  Index job_of(std::size_t i) const { return job_of_[i]; }

  /// Collective. Propagates each of this query shard's batches and calls `read` on it, which may be
  /// collective over the sharers.
  void run(const std::function<void(const Batch&)>& read) const;

 private:
  void form_jobs(std::span<const Index> queries);
  TileJobs form_tile(Range jobs) const;
  /// Of the first of `jobs`: fewer than all, if the rest would spoil what the tile can cover.
  TileJobs form_cheap_tile(Range jobs) const;
  void share_tiles();
  void seed(const Batch& batch) const;

  const Engine& engine_;
  const Wave& wave_;
  std::vector<Index> job_of_;
  std::vector<Index> job_queries_;  // one query of each job
  std::vector<TileJobs> own_tiles_;
};

}  // namespace sluice
