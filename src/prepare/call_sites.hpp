// Brings together the calls and the returns of each site, for the search for summaries.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/csr.hpp"
#include "graph/shard.hpp"
#include "support/bits.hpp"

namespace sluice {

/// An entry is a vertex that a call leads to. Entries are numbered over all shards, and entry e is
/// bit e % 64 of group e / 64.
struct EntryBits {
  Index group, vertex;  ///< these entries reach this vertex at their own level
  Word entries;
};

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
  std::vector<EntryBits> entries;  ///< this shard's entries, each reaching itself
  Csr<SiteReturn> returns;         ///< by owned vertex
  Csr<SiteCall> calls;             ///< by site of those returns, from any shard; ascending by group
};

/// Collective. Leaves out sites that lack a call or a return. May add ghosts to the shard.
CallSites match_call_sites(const Communicator& sharers, Shard& shard);

}  // namespace sluice
