#pragma once

#include <utility>

#include "device/loops.hpp"

namespace sluice {

struct Sorted {
  DeviceArray<Index> keys;   ///< ascending
  DeviceArray<Index> order;  ///< where each of them was; ascending among equal keys
};

/// Sorts keys that are all below `limit`. If there are `items`, the order has the item of each key
/// in place of where it was.
Sorted stable_order(DeviceArray<Index> keys, Index limit, DeviceArray<Index> items = {});

/// The same for `items` with the keys `key_of(item)`.
template <class KeyOf>
Sorted sort_by(const char* label, DeviceArray<Index> items, Index limit, const KeyOf& key_of) {
  DeviceArray<Index> keys = tabulate<Index>(
      label, items.size(), KOKKOS_LAMBDA(Index i) { return key_of(items(i)); });
  return stable_order(std::exchange(keys, {}), limit, std::exchange(items, {}));
}

/// How many of the first `count` ascending `keys` are below `key`.
template <class Key>
KOKKOS_FUNCTION Index count_below(const DeviceArray<Key>& keys, Index count, Key key) {
  Index low = 0;
  while (low < count) {
    const Index middle = low + (count - low) / 2;
    if (keys(middle) < key) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

/// What a sort takes at its peak, with its arguments.
inline double stable_order_bytes(double keys) { return 4 * sizeof(Index) * keys; }

}  // namespace sluice
