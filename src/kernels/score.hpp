#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/frontier.hpp"
#include "kernels/sliced_terms.hpp"
#include "plan/batch_plan.hpp"
#include "reduce/packet_sum.hpp"
#include "sluice/sum.hpp"

namespace sluice {

/// Sums the weights that each query reached, a few chunks at a time.
class Scorer {
 public:
  /// Collective. `rows` and `weights` are this shard's WeightedRows.
  Scorer(const Communicator& sharers, std::vector<Index> rows, std::vector<double> weights,
         std::size_t channels, const SumOptions& options, const BatchPlan& plan);

  /// Collective. [tile][channel][lane], on every shard.
  std::vector<double> operator()(const Frontier& frontier);

 private:
  template <class State>
  struct States {
    States() = default;
    States(std::size_t chunk_count, std::size_t columns);

    Mirrored<State> chunks;  // [chunk][tile][slice][lane]
    Mirrored<State> folded;  // [tile][slice][lane]
  };

  Scorer(Communicator sharers, SlicedTerms terms, const SumOptions& options, const BatchPlan& plan);

  /// Sums the step's chunks from `first` on, and returns how many this shard has.
  template <class Adder>
  std::uint64_t sum_chunks(const Frontier& frontier, std::uint64_t first,
                           const DeviceArray<typename Adder::State>& states) const;
  /// Sums this shard's chunks, which never leave the device.
  template <class Adder>
  std::span<typename Adder::State> fold_here(const Frontier& frontier,
                                             const States<typename Adder::State>& states) const;

  template <Sum method>
  std::vector<double> score_alone(const Frontier& frontier) const;
  template <Sum method>
  std::vector<double> score_at_root(const Frontier& frontier);
  /// Integers add in any order, so the shards send only their folded sums.
  std::vector<double> score_exactly(const Frontier& frontier) const;

  Communicator sharers_;
  SumOptions options_;
  Shape shape_;
  std::uint64_t own_chunks_, most_chunks_, chunks_per_step_;
  std::vector<reduce::Slice> slices_;
  DeviceArray<TermList> lists_;
  DeviceArray<Index> rows_;
  DeviceArray<double> weights_;
  Mirrored<Lanes> reached_;  // [chunk][tile][slice]: queries with a term in the chunk
  States<reduce::State> rounded_;
  States<reduce::Limbs> exact_;  // only the method's own are allocated
  std::vector<reduce::Partial> packet_;
};

}  // namespace sluice
