// Most vertices matter to calls and returns only through some vertex further on, and can be left
// out of the search for summaries and of the layer in which paths return.
//
// A *gate* is a vertex at which a call, a return or an edge to another shard starts, or at which
// flows part towards different gates. The vertices on a cycle of flows share one. Any other vertex
// flows into one gate before all others, or into none, and that gate stands for it.
#pragma once

#include "device/device_csr.hpp"
#include "device/device_shard.hpp"

namespace sluice {

struct Gates {
  static double bytes(double vertices, double gates, double flows) {
    return sizeof(Index) * (vertices + gates) + DeviceCsr<>::bytes(gates, flows);
  }

  KOKKOS_FUNCTION Index count() const { return static_cast<Index>(vertices.size()); }

  /// The *node* for a local id: its gate, if it has one. Ghosts are numbered after the gates.
  KOKKOS_FUNCTION Index node_of(Index id) const {
    return id < of_vertex.size() ? of_vertex(id) : count() + (id - Index(of_vertex.size()));
  }

  DeviceArray<Index> of_vertex;  ///< by owned vertex, or `no_index`
  DeviceArray<Index> vertices;   ///< by gate
  DeviceCsr<> flows;             ///< from gates to nodes
  Index suspects = 0;            ///< of the cycles among all the flows; see Cycles
};

Gates find_gates(const DeviceShard& shard);

}  // namespace sluice
