#pragma once

#include <span>

#include "kernels/adders.hpp"
#include "kernels/scratch.hpp"

namespace sluice {

/// The terms of a window, in order.
struct TermWindow {
  KOKKOS_FUNCTION const Lanes& lanes(Index i) const { return sets[reached[i].set]; }
  KOKKOS_FUNCTION double weight(Index i, std::size_t channel) const {
    return weights[reached[i].member * channels + channel];
  }

  const Reached* reached;
  Index count;
  const Lanes* sets;
  const double* weights;
  std::size_t channels;
};

/// A CPU thread's sums of one chunk. Each query adds its reached weights in turn, as docs/sums.md
/// demands, so the speed comes from working on many queries at once.
template <class Adder>
struct LockstepSums {
  using State = typename Adder::State;

  void add(const TermWindow& window);
  /// Adds the chunk's states to `totals`, which are laid out as they are.
  void fold(State* totals);

  Lanes own;  ///< the lanes to sum
  std::span<const reduce::Slice> slices;
  State* states;    ///< [slice][lane]
  Lanes reached{};  ///< the lanes that have had a term; the states of the others hold no value
  Lanes run_starts{};
};

}  // namespace sluice
