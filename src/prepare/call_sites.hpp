// Brings together the calls and the returns of each site, for the search for summaries.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/csr.hpp"
#include "graph/shard.hpp"
#include "prepare/finding.hpp"

namespace sluice {

struct SiteCall {
  Index group;  ///< of the entry that is called
  Index bit;
  Index from;
};

struct SiteReturn {
  Index site;  ///< a row of `calls`
  Index to;
};

struct CallSites {
  std::vector<Finding> entries;  ///< this shard's entries, each reaching itself
  Csr<SiteReturn> returns;       ///< by owned vertex
  Csr<SiteCall> calls;           ///< by site of those returns, from any shard; ascending by group
};

/// Collective. Leaves out sites that lack a call or a return. May add ghosts to the shard.
CallSites match_call_sites(const Communicator& sharers, Shard& shard);

}  // namespace sluice
