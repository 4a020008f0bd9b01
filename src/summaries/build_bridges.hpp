#pragma once

#include "summaries/bridges.hpp"
#include "summaries/call_sites.hpp"
#include "summaries/search_sizes.hpp"

namespace sluice {

/// The bridges of this shard's returns, whose sources may be ghosts. `facts` are by gate, and
/// ascend by group. The result depends on nothing but the arguments.
Bridges build_bridges(const CallSites& sites, const Csr<Fact>& facts, const Claim& claim);

}  // namespace sluice
