// In a program graph, a large share of the queries end up in the same few well-connected rows, and
// from there reach the same tens of thousands of others. Those closures are taken once, here. If
// every query of a tile reaches a hub, the hub's closure is *covered*: the sweep does not enter it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prepare/swept_graph.hpp"
#include "support/bits.hpp"

namespace sluice {

/// A set of the 64 hubs. A hub with a larger closure has a higher bit.
using HubSet = Word;

/// The sizes of closures.
class Closures {
 public:
  Closures() = default;
  /// Collective.
  Closures(const Communicator& sharers, const SweptGraph& graph, std::span<const HubSet> above);

  /// The vertices of this shard that any of `hubs` reaches.
  std::uint64_t own_vertices(HubSet hubs) const;
  /// How many of about a thousand rows, evenly spread over all shards, any of `hubs` reaches.
  std::uint64_t sampled_rows(HubSet hubs) const;

 private:
  std::vector<std::pair<HubSet, std::uint64_t>> vertices_below_;  // by the hubs above them
  std::vector<HubSet> sample_;
};

struct Hubs {
  std::vector<HubSet> above;  ///< by row: all the hubs that reach it
  std::vector<HubSet> below;  ///< by row: hubs that it reaches; with graph shards, maybe not all
};

/// Collective.
Hubs find_hubs(const Communicator& sharers, const SweptGraph& graph);

/// Collective. Gives each of the linked rows the set that its remote row has; false if that changed
/// nothing in any shard.
bool copy_from_owners(const Communicator& sharers, const Links& stand_ins,
                      std::vector<HubSet>& sets);

}  // namespace sluice
