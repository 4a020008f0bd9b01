#pragma once

#include <cstdint>
#include <span>

namespace sluice::reduce {

/// The double nearest to the sum of limbs[i] × 2^(low + i × digit_bits) units of 2^-1074, with ties
/// to even. Zero is +0, and a sum past the largest double is an infinity.
double round_limbs(std::span<const std::int64_t> limbs, int low, int digit_bits);

}  // namespace sluice::reduce
