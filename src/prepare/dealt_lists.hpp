// Takes lists of vertices from the ranks that have their names to the crews that need them. Each
// function is collective over the grid, and gives a member's part of its crew's list.
#pragma once

#include <cstdint>

#include "graph/grid.hpp"
#include "graph/placement.hpp"
#include "model/listed_vertices.hpp"

namespace sluice {

/// A shard's members of a list whose reach is reported one by one.
struct DealtWatch {
  static double bytes(double members) { return (sizeof(std::uint64_t) + sizeof(Slot)) * members; }

  Buffer<std::uint64_t> places;  ///< in the whole list; ascending
  Buffer<Slot> slots;
};

DealtWatch deal_watch(const Grid& grid, const Placement& placement, const ListedVertices& listed);

/// The terms of the chunks that a shard sums. Chunks are dealt to the shards in turn, whatever the
/// partition.
struct DealtTerms {
  static double bytes(double terms, double channels) {
    return (sizeof(Slot) + sizeof(double) * channels) * terms;
  }

  Buffer<Slot> slots;      ///< by term, in vertex order
  Buffer<double> weights;  ///< terms × channels
};

DealtTerms deal_chunks(const Grid& grid, const Placement& placement, const ListedWeights& weights,
                       std::uint64_t chunk);

}  // namespace sluice
