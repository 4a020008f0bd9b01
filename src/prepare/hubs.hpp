// In many programs a large share of the queries end up in the same few well-connected rows, and
// from there reach the same tens of thousands of others. The forest brings such queries together,
// but it ends at a shard's border. So with graph shards, they are first sorted by those rows.
#pragma once

#include "prepare/query_order.hpp"
#include "prepare/swept_graph.hpp"

namespace sluice {

/// Collective over the crew at work, and the leaders' `sharers`. Also sets `order.hubs_below`.
Hubs find_hubs(const Communicator& sharers, const Condensed& condensed, QueryOrder& order);

}  // namespace sluice
