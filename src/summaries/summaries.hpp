#pragma once

#include "device/device_shard.hpp"
#include "summaries/bridges.hpp"
#include "summaries/gates.hpp"
#include "summaries/search_sizes.hpp"

namespace sluice {

struct Summaries {
  /// This member's part of those that start in the shard. With graph shards, the leader has all.
  /// They do not depend on the order in which threads found things, so ranks that hold the same
  /// shard go on to number its rows alike.
  Bridges bridges;
  double most_bytes = 0;     ///< that the search for them would claim in any run
  std::uint64_t rounds = 0;  ///< of searching; with graph shards, an exchange follows each
};

/// Collective over the crew at work, and the leaders' `sharers`. May add ghosts.
Summaries find_summaries(const Communicator& sharers, DeviceShard& shard, const Gates& gates,
                         const Claim& claim);

}  // namespace sluice
