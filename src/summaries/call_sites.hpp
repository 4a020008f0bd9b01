// Brings together the calls and the returns of each site, for the search for summaries.
#pragma once

#include <span>
#include <vector>

#include "graph/csr.hpp"
#include "graph/shard.hpp"
#include "summaries/fact.hpp"

namespace sluice {

struct SiteCall {
  Index bit;   ///< of the entry that is called
  Index from;  ///< a local id
};

/// The calls of one site into one group of entries. They end where the next group's begin.
struct CallGroup {
  Index group, first_call;
  Word entries;
};

struct SiteReturn {
  Index site;  ///< a row of `groups`
  Index to;    ///< a local id
};

struct CallSites {
  /// Also what matching takes on the way.
  static double bytes(double calls, double returns);

  std::span<const SiteCall> calls_of(const CallGroup& group) const {
    const bool is_last = &group == &groups.items.back();
    return {calls.data() + group.first_call,
            calls.data() + (is_last ? calls.size() : (&group + 1)->first_call)};
  }

  std::vector<Fact> entries;    ///< this shard's entries, each reaching itself
  Csr<SiteReturn> returns;      ///< by gate
  Csr<CallGroup> groups;        ///< by site of those returns; ascending
  std::vector<SiteCall> calls;  ///< from any shard
};

/// Collective. Leaves out sites that lack a call or a return. May add ghosts to the shard.
CallSites match_call_sites(const Communicator& sharers, Shard& shard,
                           std::span<const Index> gate_of, Index gates);

}  // namespace sluice
