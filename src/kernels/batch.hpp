// What goes into a launch of the workers, and what comes out, as plain values.
#pragma once

#include <cstdint>

#include "kernels/lanes.hpp"

namespace sluice {

/// Up to 512 jobs in a row that are swept together.
struct Tile {
  Index lanes;  ///< 0 for a worker that has nothing to do
  Index first_job;
};

/// Starts a job from a row, unless that is `no_index`.
struct Seed {
  Index row, job;
};

/// Queries that have come to a row from another shard.
struct Arrival {
  Index worker, row;
  Index hold;  ///< to add to the row's holders: 1, 0 or -1
  Lanes lanes;
};

/// What each query of a tile reached in one shard.
struct TileCounts {
  Index vertices[tile_lanes], sinks[tile_lanes];
};

/// Where each query of a tile has its entries in the batch's list.
struct TileEntries {
  Index starts[tile_lanes], lengths[tile_lanes];
};

}  // namespace sluice
