#pragma once

#include "plan/batch_plan.hpp"
#include "support/bits.hpp"
#include "support/checked.hpp"

namespace sluice {

inline constexpr int tile_words = tile_lanes / word_bits;

/// One bit for each query of a tile. The loops have a fixed length, and compile to vector code.
struct Lanes {
  Word words[tile_words];

  SLUICE_HOST_DEVICE Lanes& operator|=(const Lanes& other) {
    for (int i = 0; i < tile_words; ++i) words[i] |= other.words[i];
    return *this;
  }

  /// Adds the bits of `other`; true if any was new.
  SLUICE_HOST_DEVICE bool absorb(const Lanes& other) {
    Word fresh = 0;
    for (int i = 0; i < tile_words; ++i) fresh |= other.words[i] & ~words[i];
    *this |= other;
    return fresh != 0;
  }

  /// Calls `visit(lane)` for each set bit, in order.
  template <class Visit>
  SLUICE_HOST_DEVICE void for_each(Visit visit) const {
    for (int i = 0; i < tile_words; ++i) {
      for (Word word = words[i]; word != 0; word &= word - 1) {
        visit(i * word_bits + lowest_bit(word));
      }
    }
  }
};

/// Queries that have come to a row: as seeds, or from another shard.
struct Arrival {
  Index tile, row;
  Lanes lanes;
};

}  // namespace sluice
