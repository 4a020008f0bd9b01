// Exact sums in fixed point. Every finite double is a whole number of units of 2^-1074, so a sum of
// doubles is a long integer, and integers add to the same value in any order (Kulisch's long
// accumulator). A *position* is the number of a bit of that integer.
#pragma once

#include <cstdint>
#include <cstring>

#include "sluice/detail/host_device.hpp"

namespace sluice::reduce {

SLUICE_HOST_DEVICE inline std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);  // std::bit_cast is not device code everywhere
  return bits;
}

/// Worth `magnitude` × 2^`position` units.
struct Scaled {
  static constexpr int fraction_bits = 52;
  static constexpr int infinite_position = 2046;  ///< of infinities and NaNs

  SLUICE_HOST_DEVICE static constexpr Scaled of_bits(std::uint64_t bits) {
    constexpr std::uint64_t leading_one = std::uint64_t{1} << fraction_bits;
    const auto exponent = static_cast<int>(bits << 1 >> (fraction_bits + 1));
    const bool is_normal = exponent != 0;
    return {bits % leading_one + (is_normal ? leading_one : 0), exponent - (is_normal ? 1 : 0),
            bits >> 63 != 0};
  }

  /// The signed `width` bits from position `low` up; `width` is under 63.
  SLUICE_HOST_DEVICE std::int64_t digit(int low, int width) const {
    const int above = position - low;
    const std::uint64_t shifted = above >= 0    ? magnitude << (above < 63 ? above : 63)
                                  : above > -64 ? magnitude >> -above
                                                : 0;
    const auto value = static_cast<std::int64_t>(shifted & ((std::uint64_t{1} << width) - 1));
    return is_negative ? -value : value;
  }

  std::uint64_t magnitude;
  int position;
  bool is_negative;
};

/// Any sum of doubles. Each limb holds one digit and has room for 2^31 more, so carries can wait.
struct ExactSum {
  static constexpr int digit_bits = 32;
  static constexpr int limb_count = 68;  ///< 2098 bits for the doubles, 64 for their number

  SLUICE_HOST_DEVICE void add(const Scaled& term) {
    if (term.position == Scaled::infinite_position) {
      ++not_finite;
      return;
    }
    const int first = term.position / digit_bits;
    for (int i = first; i < first + 3; ++i) limbs[i] += term.digit(i * digit_bits, digit_bits);
  }
  SLUICE_HOST_DEVICE void add(double term) { add(Scaled::of_bits(bits_of(term))); }

  /// Leaves one digit in each limb, and the sign in the last.
  SLUICE_HOST_DEVICE void carry() {
    for (int i = 0; i + 1 < limb_count; ++i) {
      limbs[i + 1] += limbs[i] >> digit_bits;
      limbs[i] &= (std::int64_t{1} << digit_bits) - 1;
    }
  }

  std::int64_t limbs[limb_count];
  std::int64_t not_finite;  ///< not 0 if a term was an infinity or a NaN
};

}  // namespace sluice::reduce
