#pragma once

#include <cstdint>

#include "support/bits.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Queries in a tile: one bit each in one cache line.
inline constexpr Index tile_lanes = 512;
inline constexpr int tile_words = tile_lanes / word_bits;

/// A set of a tile's queries. The loops have a fixed length, and compile to vector code.
struct Lanes {
  /// The first `count`.
  SLUICE_HOST_DEVICE static Lanes first(Index count) {
    Lanes lanes;
    for (Index w = 0; w < tile_words; ++w) {
      const Index left = count > w * word_bits ? count - w * word_bits : 0;
      lanes.words[w] = left < word_bits ? bit_of(left) - 1 : ~Word{0};
    }
    return lanes;
  }

  SLUICE_HOST_DEVICE bool has(Index lane) const {
    return (words[lane / word_bits] & bit_of(lane)) != 0;
  }

  SLUICE_HOST_DEVICE bool holds(const Lanes& other) const {
    Word missing = 0;
    for (int w = 0; w < tile_words; ++w) missing |= other.words[w] & ~words[w];
    return missing == 0;
  }

  SLUICE_HOST_DEVICE Lanes operator|(const Lanes& other) const {
    Lanes both;
    for (int w = 0; w < tile_words; ++w) both.words[w] = words[w] | other.words[w];
    return both;
  }

  Word words[tile_words];
};

}  // namespace sluice
