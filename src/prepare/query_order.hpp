// What the host knows of a shard's rows, to put queries that reach much the same next to each
// other.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "prepare/links.hpp"
#include "sluice/detail/buffer.hpp"
#include "support/bits.hpp"

namespace sluice {

/// A set of the *hubs*, up to 64 well-connected rows. One with a larger closure has a higher bit.
using HubSet = Word;

/// The same on every shard.
struct Hubs {
  /// How many of about a thousand rows, evenly spread over all shards, any of `hubs` reaches.
  std::uint64_t sampled_rows(HubSet hubs) const {
    std::uint64_t count = 0;
    for (const auto& [above, size] : sample) count += (above & hubs) != 0 ? size : 0;
    return count;
  }

  std::vector<RemoteRow> rows;                           ///< by bit
  std::vector<std::pair<HubSet, std::uint64_t>> sample;  ///< rows, by the hubs that reach them
};

/// The rows from which a vertex starts. The first is thought to reach more, and is given twice if
/// there is no other.
struct Start {
  Index rows[2];
};

struct QueryOrder {
  static double bytes(double vertices, double rows, bool has_hubs) {
    return sizeof(Start) * vertices + (sizeof(Index) + (has_hubs ? sizeof(HubSet) : 0)) * rows;
  }

  Buffer<Start> starts;       ///< by owned vertex
  Buffer<HubSet> hubs_below;  ///< by row, with graph shards: hubs that it reaches, maybe not all
  Buffer<Index> places;       ///< by row, in the order of forest.hpp
  Hubs hubs;
};

}  // namespace sluice
