// How the scoring kernels add, for each kind of sum. They sum *slices*: a rounded sum has one for
// each channel, and an exact sum as many as the channel's weights need (see reduce/slices.hpp).
#pragma once

#include "reduce/slices.hpp"
#include "sluice/detail/ordered_sum.hpp"

namespace sluice {

template <Sum method>
struct RoundedAdder {
  using State = reduce::State;
  using Term = double;

  /// Calls `use(term)` with the weight's part in the slice, if it has one.
  template <class Use>
  SLUICE_HOST_DEVICE static void with_term(const reduce::Slice& /*slice*/, double weight, Use use) {
    use(weight);
  }

  /// Adds a Term, or a chunk's State.
  template <class Addend>
  SLUICE_HOST_DEVICE static void add(State& state, const Addend& addend) {
    reduce::add<method>(state, addend);
  }
};

struct ExactAdder {
  using State = reduce::Limbs;
  using Term = reduce::Limbs;

  template <class Use>
  SLUICE_HOST_DEVICE static void with_term(const reduce::Slice& slice, double weight, Use use) {
    const auto scaled = reduce::Scaled::of_bits(reduce::bits_of(weight));
    if (slice.overlaps(scaled)) use(slice.digits_of(scaled));
  }

  SLUICE_HOST_DEVICE static void add(State& state, const Term& addend) { state += addend; }
};

}  // namespace sluice
