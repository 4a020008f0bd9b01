#pragma once

#include <cstdint>
#include <vector>

#include "kernels/frontier.hpp"
#include "plan/batch_plan.hpp"
#include "reduce/packet_sum.hpp"
#include "sluice/sum.hpp"

namespace sluice {

/// Sums the weights that each query reached, chunk by chunk.
class Scorer {
 public:
  /// Collective. `rows` and `weights` are this shard's WeightedRows.
  Scorer(Communicator sharers, std::vector<Index> rows, std::vector<double> weights,
         std::size_t channels, const SumOptions& options, const BatchPlan& plan);

  /// Collective. Lanes × channels, on every shard.
  std::vector<double> operator()(const Frontier& frontier);

 private:
  void sum_chunks(const Frontier& frontier, std::uint64_t first, std::uint64_t count) const;
  void fill_packet(std::size_t tiles, std::uint64_t first, std::uint64_t count);

  Communicator sharers_;
  SumOptions options_;
  std::size_t channels_;
  std::uint64_t own_chunks_, most_chunks_, chunks_per_step_;
  DeviceArray<Index> rows_;
  DeviceArray<double> weights_;
  Mirrored<Lanes> reached_;         // [chunk][tile][channel]: queries with a term in the chunk
  Mirrored<reduce::State> states_;  // the same, and then [lane]
  std::vector<reduce::Partial> packet_;
};

}  // namespace sluice
