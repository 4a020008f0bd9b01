#pragma once

#include "support/checked.hpp"
#include "support/kokkos.hpp"

namespace sluice {

struct Sorted {
  DeviceArray<Index> keys;   ///< ascending
  DeviceArray<Index> order;  ///< where each of them was; ascending among equal keys
};

/// Sorts keys that are all below `limit`.
Sorted stable_order(DeviceArray<Index> keys, Index limit);

/// What that takes at its peak, with its argument.
inline double stable_order_bytes(double keys) { return 4 * sizeof(Index) * keys; }

}  // namespace sluice
