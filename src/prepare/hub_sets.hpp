#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "prepare/links.hpp"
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

}  // namespace sluice
