// Within a shard, a row stays held from tile to tile for as long as a held row leads to it (see
// kernels/frontier.hpp). That works across shards too, but not on a cycle, which would hold itself.
#pragma once

#include "prepare/hub_sets.hpp"
#include "prepare/swept_graph.hpp"

namespace sluice {

/// Collective over the crew at work, and the leaders' `sharers`. A bit for each row, which is
/// set if it is known that no cycle across shards can be reached from there.
DeviceArray<Word> find_acyclic_rows(const Communicator& sharers, const Condensed& condensed);

/// Collective in the same way. The hubs whose bits are set there.
HubSet find_acyclic_hubs(const Communicator& sharers, const Hubs& hubs,
                         const DeviceArray<Word>& acyclic_rows);

}  // namespace sluice
