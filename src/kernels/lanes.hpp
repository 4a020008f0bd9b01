#pragma once

#include "plan/batch_plan.hpp"
#include "prepare/hubs.hpp"
#include "support/bits.hpp"
#include "support/checked.hpp"

namespace sluice {

inline constexpr int tile_words = tile_lanes / word_bits;

/// One bit for each of some queries. The loops have a fixed length, and compile to vector code.
template <int count>
struct Words {
  Word words[count];

  SLUICE_HOST_DEVICE Words& operator|=(const Words& other) {
    for (int i = 0; i < count; ++i) words[i] |= other.words[i];
    return *this;
  }

  /// The `part`th stretch of `length` words.
  template <int length>
  SLUICE_HOST_DEVICE Words<length> part(int part) const {
    Words<length> copy;
    for (int i = 0; i < length; ++i) copy.words[i] = words[part * length + i];
    return copy;
  }

  template <int length>
  SLUICE_HOST_DEVICE void assign(const Words<length>& bits, int part = 0) {
    for (int i = 0; i < length; ++i) words[part * length + i] = bits.words[i];
  }

  /// Adds `bits` to a part; true if any was new.
  template <int length>
  SLUICE_HOST_DEVICE bool absorb(const Words<length>& bits, int part = 0) {
    Word* const own = words + part * length;
    Word fresh = 0;
    for (int i = 0; i < length; ++i) fresh |= bits.words[i] & ~own[i];
    for (int i = 0; i < length; ++i) own[i] |= bits.words[i];
    return fresh != 0;
  }

  void set(std::size_t lane) { words[lane / word_bits] |= bit_of(lane); }
  SLUICE_HOST_DEVICE bool has(std::size_t lane) const {
    return (words[lane / word_bits] & bit_of(lane)) != 0;
  }
};

/// A row of a tile.
using Lanes = Words<tile_words>;

/// What all the queries of a tile have in common.
struct Tile {
  Lanes used;   ///< the lanes that hold a query
  HubSet hubs;  ///< that each of them reaches
};

/// Queries that have come to a row: as seeds, or from another shard.
struct Arrival {
  Index tile, row;
  Lanes lanes;
};

static_assert(sizeof(Arrival) == arrival_bytes);

}  // namespace sluice
