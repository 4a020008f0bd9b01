#pragma once

#include <cstdint>
#include <vector>

#include "kernels/frontier.hpp"
#include "plan/batch_plan.hpp"
#include "reduce/packet_sum.hpp"
#include "sluice/sum.hpp"

namespace sluice {

/// Sums the weights that each query reached, a few chunks at a time.
class Scorer {
 public:
  /// Collective. `rows` and `weights` are this shard's WeightedRows.
  Scorer(Communicator sharers, std::vector<Index> rows, std::vector<double> weights,
         std::size_t channels, const SumOptions& options, const BatchPlan& plan);

  /// Collective. [tile][channel][lane], on every shard.
  std::vector<double> operator()(const Frontier& frontier);

 private:
  /// Sums the step's chunks from `first` on, and returns how many this shard has.
  std::uint64_t sum_chunks(const Frontier& frontier, std::uint64_t first) const;
  /// With one shard, this rank is the root of every sum, and the chunks never leave the device.
  std::vector<double> fold_here(const Frontier& frontier) const;
  std::vector<double> fold_at_root(const Frontier& frontier);

  Communicator sharers_;
  SumOptions options_;
  Shape shape_;
  std::size_t channels_;
  std::uint64_t own_chunks_, most_chunks_, chunks_per_step_;
  DeviceArray<Index> rows_;
  DeviceArray<double> weights_;
  Mirrored<Lanes> reached_;         // [chunk][tile][channel]: queries with a term in the chunk
  Mirrored<reduce::State> states_;  // the same, and then [lane]
  Mirrored<reduce::State> folded_;  // [tile][channel][lane]
  std::vector<reduce::Partial> packet_;
};

}  // namespace sluice
