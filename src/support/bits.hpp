#pragma once

#include <cstdint>

#include "sluice/detail/host_device.hpp"

namespace sluice {

using Word = std::uint64_t;
inline constexpr int word_bits = 64;

/// The bit that stands for `index` in word `index / word_bits` of a mask.
SLUICE_HOST_DEVICE constexpr Word bit_of(std::uint64_t index) {
  return Word{1} << index % word_bits;
}

/// The position of the lowest bit of a word that is not zero.
SLUICE_HOST_DEVICE inline int lowest_bit(Word word) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(word)) - 1;
#else
  return __builtin_ctzll(word);
#endif
}

SLUICE_HOST_DEVICE inline int count_bits(Word word) {
#ifdef __CUDA_ARCH__
  return __popcll(word);
#else
  return __builtin_popcountll(word);
#endif
}

/// Spreads the bits of a key, for a hash table. The high bits of the result are the best.
SLUICE_HOST_DEVICE constexpr Word scramble(Word key) {
  constexpr Word golden_ratio = 0x9e3779b97f4a7c15;
  const Word product = key * golden_ratio;
  return (product ^ product >> 32) * golden_ratio;
}

/// Calls `visit(position)` for each set bit, from the lowest.
template <class Visit>
SLUICE_HOST_DEVICE void for_each_bit(Word word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(lowest_bit(word));
}

}  // namespace sluice
