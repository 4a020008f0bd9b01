#pragma once

#include "summaries/bridges.hpp"
#include "summaries/call_sites.hpp"
#include "summaries/search_sizes.hpp"

namespace sluice {

/// This member's part of the bridges of the shard's returns, whose sources may be ghosts. `facts`
/// are by gate, and ascend by group. The result depends on nothing but the arguments and the size
/// of the crew at work.
Bridges build_bridges(const CallSites& sites, const DeviceCsr<Fact>& facts, const Claim& claim);

}  // namespace sluice
