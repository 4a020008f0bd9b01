// The host's side of scoring.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "device/mirrored.hpp"
#include "kernels/score.hpp"
#include "kernels/sweeper_inputs.hpp"
#include "sluice/communicator.hpp"
#include "sluice/sum.hpp"

namespace sluice {

class Scores {
 public:
  /// The sums of a batch and of the workers' chunks, with `slices` for each query.
  static double bytes(const BatchPlan& plan, Sum method, double slices);

  Scores(Communicator sharers, const SweeperInputs& inputs, const BatchPlan& plan);

  const Scoring& scoring() const { return scoring_; }

  /// Collective over the sharers. Calls `score`, which launches the workers' scoring, as often as
  /// it takes to score tiles that are swept.
  void sum_over_shards(std::size_t tiles, const std::function<void()>& score);

  /// Collective. Rounds the totals that the workers have folded.
  void finish(std::size_t tiles);

  /// [tile][channel][lane], on every shard.
  std::span<const double> values() const { return values_; }

 private:
  std::size_t columns() const { return slices_.size() * tile_lanes; }

  Communicator sharers_;
  std::vector<reduce::Slice> slices_;
  Mirrored<Word> totals_;
  Mirrored<ScoreStep> steps_;
  Scoring scoring_;
  std::vector<double> values_;
};

}  // namespace sluice
