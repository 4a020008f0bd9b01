#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/jobs.hpp"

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
  double done;  ///< the share of the tiles that end with it, of those that this rank may take
};

/// Some queries of a wave, packed into tiles and shared among the query shards.
///
/// With a whole graph, tiles are dealt to the crews, whose members take them as they fall idle.
/// With graph shards, the sharers must agree on their tiles, so those are dealt to each query
/// shard.
class Batches {
 public:
  /// Collective. The ranks' `own_queries`, which index the wave, are joined in a list.
  Batches(const Engine& engine, const Wave& wave, Buffer<Index> own_queries);

  const Jobs& jobs() const { return jobs_; }

  /// Collective, and only once. Gives each of this rank's batches to `solve`, which is a call of
  /// the Sweeper, and then to `read`. Both may be collective over the sharers.
  void run(const std::function<bool(const SweepBatch&)>& solve,
           const std::function<void(const Batch&)>& read) const;

 private:
  TileJobs form_tile(Range jobs) const;
  /// Of the first of `jobs`: fewer than all, if the rest would spoil what the tile can hold.
  TileJobs form_cheap_tile(Range jobs) const;
  /// Keeps those of the `own` taker.
  void deal_tiles(int takers, int own);
  /// Up to `most` of the tiles that no rank has taken.
  Range take_tiles(std::uint64_t most) const;

  const Engine& engine_;
  Jobs jobs_;
  std::vector<TileJobs> tiles_;
  HostArray<std::uint64_t> taken_;  // one count of them
  std::uint64_t rivals_ = 1;        // the ranks that share it
};

}  // namespace sluice
