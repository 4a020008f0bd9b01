#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "graph/shard.hpp"
#include "prepare/finding.hpp"

namespace sluice {

/// The size of the search's table.
struct SummaryRoom {
  std::uint64_t cells;  ///< to start with
  /// The next size when the table is full; throws if there is no memory for one.
  std::function<std::uint64_t(std::uint64_t)> grow;
};

/// Collective. The summary edges that start in this shard: u → w wherever a call from u and a
/// return to w at one site enclose a same-level path. May add ghosts.
///
/// They are sorted, although the threads find them in any order: ranks that hold the same shard
/// must go on to number its rows alike.
std::vector<Finding> find_summaries(const Communicator& sharers, Shard& shard, SummaryRoom room);

}  // namespace sluice
