// How the scoring kernels add, for each kind of sum. They sum *slices*: a rounded sum has one for
// each channel, and an exact sum as many as the channel's weights need (see reduce/slices.hpp).
#pragma once

#include "reduce/slices.hpp"
#include "sluice/detail/ordered_sum.hpp"

namespace sluice {

template <Sum sum>
struct RoundedAdder {
  static constexpr Sum method = sum;
  using State = reduce::State;
  using Term = double;

  /// The weight's part in the slice.
  SLUICE_HOST_DEVICE static Term term_of(const reduce::Slice& /*slice*/, double weight) {
    return weight;
  }

  /// Adds a Term, or a chunk's State.
  template <class Addend>
  SLUICE_HOST_DEVICE static void add(State& state, const Addend& addend) {
    reduce::add<sum>(state, addend);
  }
};

struct ExactAdder {
  static constexpr Sum method = Sum::exact;
  using State = reduce::Limbs;
  using Term = reduce::Limbs;

  SLUICE_HOST_DEVICE static Term term_of(const reduce::Slice& slice, double weight) {
    return slice.digits_of(reduce::Scaled::of_bits(reduce::bits_of(weight)));
  }

  SLUICE_HOST_DEVICE static void add(State& state, const Term& addend) { state += addend; }
};

}  // namespace sluice
