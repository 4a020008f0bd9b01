// Finds, for the sites of a shard's returns, their calls and the entries that those lead to.
#pragma once

#include "summaries/fact.hpp"
#include "summaries/gates.hpp"

namespace sluice {

struct MetCall {
  Index site, from;
  Index group, bit;  ///< of its entry
};

struct SiteMeeting {
  /// What it takes at its peak.
  static double bytes(double calls, double returns) {
    return 3 * sizeof(MetCall) * calls + sizeof(SiteArc) * returns;
  }

  DeviceArray<Fact> entries;        ///< this shard's, each reaching itself
  DeviceArray<MetCall> calls;       ///< from any shard, in an order that no timing changes
  DeviceArray<Index> return_sites;  ///< by return of the shard
  Index sites = 0, groups = 0;      ///< above all of those in use
};

/// Collective over the crew at work, and the leaders' `sharers`. May add ghosts to the shard.
SiteMeeting meet_at_sites(const Communicator& sharers, DeviceShard& shard, const Gates& gates);

}  // namespace sluice
