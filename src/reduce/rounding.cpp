#include "reduce/rounding.hpp"

#include <cmath>

namespace sluice::reduce {
namespace {

constexpr int unit_exponent = -1074;

/// The leading bits of a number whose digits arrive from the lowest. Once any are dropped it has
/// more than 64, of which the last tells whether those were all zero: enough to round correctly.
struct LeadingBits {
  void prepend(std::uint64_t digit, int position) {
    if (const int dropped = position - 64 - low; dropped > 0) {
      const __uint128_t kept = dropped < 128 ? bits >> dropped : 0;
      const bool is_inexact = (dropped < 128 ? kept << dropped : 0) != bits;
      bits = kept | (is_inexact ? 1 : 0);
      low += dropped;
    }
    bits |= __uint128_t{digit} << (position - low);
  }

  int low;
  __uint128_t bits = 0;
};

}  // namespace

double round_limbs(std::span<const std::int64_t> limbs, int low, int digit_bits) {
  __int128_t carry = 0;
  for (const std::int64_t limb : limbs) carry = (carry + limb) >> digit_bits;
  const int sign = carry < 0 ? -1 : 1;

  LeadingBits magnitude{low};
  carry = 0;
  for (std::size_t i = 0; i < limbs.size() || carry != 0; ++i, carry >>= digit_bits) {
    if (i < limbs.size()) carry += __int128_t{limbs[i]} * sign;
    const auto digit = static_cast<std::uint64_t>(carry) & ((std::uint64_t{1} << digit_bits) - 1);
    if (digit != 0) magnitude.prepend(digit, low + static_cast<int>(i) * digit_bits);
  }
  // Only the conversion rounds: a subnormal sum is a whole number of units, like its terms.
  return sign * std::ldexp(static_cast<double>(magnitude.bits), magnitude.low + unit_exponent);
}

}  // namespace sluice::reduce
