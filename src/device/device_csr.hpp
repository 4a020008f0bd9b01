// Rows of any length on the device, built by counting, scanning and filling.
#pragma once

#include <cstdint>

#include "device/loops.hpp"
#include "support/atomics.hpp"

namespace sluice {

template <class Item>
struct DeviceRow {
  KOKKOS_FUNCTION Item* begin() const { return first; }
  KOKKOS_FUNCTION Item* end() const { return last; }
  KOKKOS_FUNCTION Index size() const { return static_cast<Index>(last - first); }

  Item *first, *last;
};

template <class Item = Index>
struct DeviceCsr {
  static double bytes(double rows, double items) {
    return sizeof(Index) * rows + sizeof(Item) * items;
  }

  KOKKOS_FUNCTION Index rows() const { return static_cast<Index>(starts.size() - 1); }
  KOKKOS_FUNCTION DeviceRow<Item> row(Index index) const {
    return {items.data() + starts(index), items.data() + starts(index + 1)};
  }

  DeviceArray<Index> starts;  ///< per row, and one more
  DeviceArray<Item> items;
};

/// A DeviceCsr as the host reads it; see on_host().
template <class Item = Index>
struct HostCsr {
  explicit HostCsr(const DeviceCsr<Item>& csr)
      : starts(on_host(csr.starts)), items(on_host(csr.items)) {}

  Index rows() const { return static_cast<Index>(starts.size() - 1); }
  std::span<const Item> row(std::size_t index) const {
    return items.subspan(starts[index], starts[index + 1] - starts[index]);
  }

  HostArray<Index> starts;
  HostArray<Item> items;
};

/// Takes the items of a DeviceCsr: to count them in the first pass, and to store them in the
/// second.
template <class Item = Index>
struct Emit {
  KOKKOS_FUNCTION void operator()(Index row, const Item& item) const {
    const Index place = atomic::add(ends(row), 1);
    if (is_filling) items(place) = item;
  }

  DeviceArray<Index> ends;
  DeviceArray<Item> items;
  bool is_filling;
};

/// Builds from `list(i, emit)` for each i below `count`, which calls `emit(row, item)` any number
/// of times and is run twice. The items, fewer than 2^32, are in no fixed order within a row.
template <class Item = Index, class List>
DeviceCsr<Item> gather_rows(const char* label, Index rows, std::size_t count, const List& list) {
  const DeviceArray<Index> starts = filled<Index>(label, std::size_t{rows} + 1, 0);
  const DeviceArray<Index> ends = slice(starts, 1, rows);  // a row's start, until it is filled
  const Emit<Item> counter{ends, {}, false};
  for_each(
      label, count, KOKKOS_LAMBDA(Index i) { list(i, counter); });
  const Emit<Item> filler{ends, allocate<Item>(label, scan(label, ends)), true};
  for_each(
      label, count, KOKKOS_LAMBDA(Index i) { list(i, filler); });
  return {starts, filler.items};
}

/// Sorts in place by `key(item)`. It is Shell's sort, which needs no stack, and on the few items of
/// most rows is an insertion sort.
template <class Item, class Key>
KOKKOS_FUNCTION void sort_row(DeviceRow<Item> row, const Key& key) {
  const std::uint64_t size = row.size();
  for (std::uint64_t gap = size; gap > 1;) {
    gap = gap < 12 ? 1 : gap * 5 / 11;
    for (std::uint64_t next = gap; next < size; ++next) {
      const Item item = row.first[next];
      std::uint64_t at = next;
      for (; at >= gap && key(item) < key(row.first[at - gap]); at -= gap) {
        row.first[at] = row.first[at - gap];
      }
      row.first[at] = item;
    }
  }
}

}  // namespace sluice
