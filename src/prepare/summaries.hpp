#pragma once

#include <vector>

#include "graph/shard.hpp"

namespace sluice {

/// Collective. The summary edges that start in this shard, in no particular order: u → w wherever
/// a call from u and a return to w at one site enclose a same-level path. May add ghosts.
std::vector<Arc> find_summaries(const Communicator& sharers, Shard& shard);

}  // namespace sluice
