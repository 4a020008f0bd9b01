#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/wave.hpp"

namespace sluice {

/// Some queries of a wave, packed into tiles and shared among the query shards.
///
/// Queries with equal seed rows are one job. A tile costs as much as the union of what its jobs
/// reach, so jobs with equal landmarks, and then with near seeds, go together. The costliest tile
/// goes first, to the query shard with the least work so far.
class Batches {
 public:
  /// `queries` index the wave. Every rank must give the same ones.
  Batches(const Engine& engine, const Wave& wave, std::span<const Index> queries);

  Index job_count() const { return static_cast<Index>(job_queries_.size()); }
  /// The job of `queries[i]`.
  Index job_of(std::size_t i) const { return job_of_[i]; }
  Schedule schedule() const { return schedule_; }

  /// One batch, as the sweeper holds it after propagating.
  struct Batch {
    std::span<const Range> tiles;  ///< their jobs, lane by lane
    double done;                   ///< the share of this rank's work that ends with it

    template <class Visit>
    void for_each_job(Visit visit) const {
      for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        for (std::uint64_t lane = 0; lane < tiles[tile].size(); ++lane) {
          visit(static_cast<Index>(tiles[tile].begin + lane), tile * tile_lanes + lane);
        }
      }
    }
  };

  /// Collective. Propagates each of this query shard's batches and calls `read` on it, which may be
  /// collective over the sharers.
  void run(const std::function<void(const Batch&)>& read) const;

 private:
  void form_jobs(std::span<const Index> queries);
  void share_tiles();
  std::uint64_t estimate_work(Range jobs) const;

  const Engine& engine_;
  const Wave& wave_;
  std::vector<Index> job_of_;
  std::vector<Index> job_queries_;  // one query of each job
  std::vector<Range> own_tiles_;
  Schedule schedule_ = Schedule::batches;
};

}  // namespace sluice
