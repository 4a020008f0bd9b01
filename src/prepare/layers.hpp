// With summaries as edges, an allowed path is a plain path in at most two layers.
//
// The sinking layer has every vertex, with the flows, summaries and calls. It holds the answer. The
// rising layer is for paths with no call open, which may return. It has only the gates, with the
// flows and summaries between them. A return leads from there, and a jump from the sinking layer,
// into both layers; and a query that may rise starts in both.
#pragma once

#include "device/device_shard.hpp"
#include "sluice/analysis.hpp"
#include "summaries/bridges.hpp"
#include "summaries/gates.hpp"

namespace sluice {

/// Numbers the nodes of both layers. A *place* is a local id, or past those, the middle of a
/// bridge. An owned vertex is its own sinking node, and the ghosts' nodes come last.
struct LayerNodes {
  KOKKOS_FUNCTION Index in_rising_layer() const { return can_rise ? gates + middles : 0; }
  KOKKOS_FUNCTION Index inner() const { return owned + middles + in_rising_layer(); }
  KOKKOS_FUNCTION Index all() const { return inner() + (can_rise ? 2 : 1) * ghosts; }

  KOKKOS_FUNCTION Index sinking(Index place) const {
    if (place < owned) return place;
    return place < owned + ghosts ? inner() + (place - owned) : place - ghosts;
  }

  /// `no_index` if there is none.
  KOKKOS_FUNCTION Index rising(Index place) const {
    if (!can_rise) return no_index;
    if (place < owned) return gate_of(place) == no_index ? no_index : of_gate(gate_of(place));
    if (place < owned + ghosts) return of_gate(gates + (place - owned));
    return place - ghosts + middles + gates;
  }

  /// The rising node for one of Gates::node_of().
  KOKKOS_FUNCTION Index of_gate(Index node) const {
    return node < gates ? owned + middles + node : inner() + ghosts + (node - gates);
  }

  Index owned, ghosts, middles, gates;
  bool can_rise;
  DeviceArray<Index> gate_of;  ///< by owned vertex
};

struct LayeredGraph {
  LayerNodes nodes;
  DeviceCsr<> successors;
};

/// `bridges` are this member's part. `can_rise` is false if no path of the whole graph can, and
/// then `gates` are not used.
LayeredGraph make_layers(const DeviceShard& shard, const Gates& gates, const Bridges& bridges,
                         Matching matching, bool can_rise);

}  // namespace sluice
