#pragma once

#include "graph/shard.hpp"
#include "summaries/bridges.hpp"
#include "summaries/gates.hpp"
#include "summaries/search_sizes.hpp"

namespace sluice {

struct Summaries {
  /// Those that start in this shard. They do not depend on the order in which threads found things,
  /// so ranks that hold the same shard go on to number its rows alike.
  Bridges bridges;
  double most_bytes = 0;  ///< that the search for them would claim in any run
};

/// Collective. May add ghosts.
Summaries find_summaries(const Communicator& sharers, Shard& shard, const Gates& gates,
                         const Claim& claim);

}  // namespace sluice
