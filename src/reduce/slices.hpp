// Exact sums of terms that are known beforehand, as weights are. Such a sum needs only the limbs
// that the terms' exponents span, and the digits can be so narrow that all the terms together
// cannot overflow a limb. So adding a term is one vector addition, with no carry and no rounding.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/detail/processor.hpp"

namespace sluice::reduce {

/// The limbs of one slice of a sum, or a term's digits there.
struct Limbs {
  static constexpr int count = 4;

  SLUICE_HOST_DEVICE Limbs& operator+=(const Limbs& other) {
    for (int i = 0; i < count; ++i) values[i] += other.values[i];
    return *this;
  }

  std::int64_t values[count];
};

/// A stretch of the positions of one column's terms. For 100,000 terms it has 184 bits.
struct Slice {
  bool overlaps(const Scaled& term) const {
    return term.position + Scaled::fraction_bits >= low &&
           term.position < low + Limbs::count * digit_bits;
  }

  SLUICE_HOST_DEVICE Limbs digits_of(const Scaled& term) const {
    Limbs digits;
    for (int i = 0; i < Limbs::count; ++i) {
      digits.values[i] = term.digit(low + i * digit_bits, digit_bits);
    }
    return digits;
  }

  std::size_t column;
  int low, digit_bits;
};

/// Collective. The slices that cover all the ranks' finite terms: at least one for each column, by
/// column and then from the lowest, with no gaps.
std::vector<Slice> slice_columns(const Communicator& ranks, std::span<const Terms> columns);

/// From sums as [group][slice][lane] to doubles as [group][column][lane].
std::vector<double> round_slices(std::span<const Slice> slices, std::span<const Limbs> sums,
                                 std::size_t lanes);

}  // namespace sluice::reduce
