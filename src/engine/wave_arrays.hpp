#pragma once

#include "device/device_csr.hpp"
#include "graph/placement.hpp"
#include "prepare/query_order.hpp"

namespace sluice {

/// By query of a wave.
struct WaveArrays {
  /// The first of a query's seeds that is no barrier, or the end of them.
  KOKKOS_FUNCTION const Slot* first_open(Index query) const {
    const DeviceRow<Slot> row = seeds.row(query);
    const Slot* seed = row.begin();
    while (seed != row.end() && *seed == no_slot) ++seed;
    return seed;
  }

  DeviceCsr<Slot> seeds;  ///< a barrier has `no_slot`
  /// In the forest, of the two starts of its first open seed, counted from 1; or 0 if it has none.
  /// The further seeds are mixed into the lower half, which brings equal queries together.
  DeviceArray<Word> places;
  DeviceArray<HubSet> hubs;  ///< if there are any: those that it is known to reach
};

}  // namespace sluice
