// Loops over cheap items, as kernels.
#pragma once

#include <cstddef>

#include "device/tasks.hpp"

namespace sluice {

template <class Body>
struct InTasks {
  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) body(Index(i));
  }
  Body body;
  Cut cut;
};

/// Calls `body(0)` to `body(count - 1)`, each with an Index.
template <class Body>
void for_each(const char* label, std::size_t count, const Body& body) {
  const Cut cut{count};
  run_tasks(label, cut.tasks(), InTasks<Body>{body, cut});
}

template <class Item>
void fill(const char* label, const DeviceArray<Item>& array, Item value) {
  const Cut cut{array.size()};
  run_tasks(
      label, cut.tasks(), KOKKOS_LAMBDA(std::size_t task) {
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) array(i) = value;
      });
}

/// `count` copies of `value`.
template <class Item>
DeviceArray<Item> filled(const char* label, std::size_t count, Item value) {
  DeviceArray<Item> array = allocate<Item>(label, count);
  fill(label, array, value);
  return array;
}

/// The array of `item_at(0)` to `item_at(count - 1)`.
template <class Item, class ItemAt>
DeviceArray<Item> tabulate(const char* label, std::size_t count, const ItemAt& item_at) {
  DeviceArray<Item> array = allocate<Item>(label, count);
  for_each(
      label, count, KOKKOS_LAMBDA(Index i) { array(i) = item_at(i); });
  return array;
}

/// The indices below `count`.
inline DeviceArray<Index> count_up(const char* label, std::size_t count) {
  return tabulate<Index>(
      label, count, KOKKOS_LAMBDA(Index i) { return i; });
}

/// Overwrites the first items of `to`.
template <class Item>
void copy_into(const char* label, const DeviceArray<Item>& to, const DeviceArray<Item>& from) {
  for_each(
      label, from.size(), KOKKOS_LAMBDA(Index i) { to(i) = from(i); });
}

/// By task, for how many of its indices `is_chosen(index)`.
template <class IsChosen>
DeviceArray<Index> count_by_task(const char* label, Cut cut, const IsChosen& is_chosen) {
  DeviceArray<Index> counts = allocate<Index>(label, cut.tasks());
  run_tasks(
      label, cut.tasks(), KOKKOS_LAMBDA(std::size_t task) {
        Index found = 0;
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          found += is_chosen(Index(i)) ? 1 : 0;
        }
        counts(task) = found;
      });
  return counts;
}

/// The number of indices below `count` for which `is_chosen(index)`.
template <class IsChosen>
Index count_if(const char* label, std::size_t count, const IsChosen& is_chosen) {
  return scan(label, count_by_task(label, {count}, is_chosen));
}

/// Those indices, ascending.
template <class IsChosen>
DeviceArray<Index> select(const char* label, std::size_t count, const IsChosen& is_chosen) {
  const Cut cut{count};
  const DeviceArray<Index> starts = count_by_task(label, cut, is_chosen);
  DeviceArray<Index> chosen = allocate<Index>(label, scan(label, starts));
  run_tasks(
      label, chosen.size() > 0 ? cut.tasks() : 0, KOKKOS_LAMBDA(std::size_t task) {
        Index next = starts(task);
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          if (is_chosen(Index(i))) chosen(next++) = Index(i);
        }
      });
  return chosen;
}

/// For each index below `count`, its place in `list`, or `no_index`.
inline DeviceArray<Index> places_in(const char* label, const DeviceArray<Index>& list,
                                    std::size_t count) {
  DeviceArray<Index> places = filled(label, count, no_index);
  for_each(
      label, list.size(), KOKKOS_LAMBDA(Index i) { places(list(i)) = i; });
  return places;
}

/// The items of `array` at the given places.
template <class Item>
DeviceArray<Item> pick(const char* label, const DeviceArray<Item>& array,
                       const DeviceArray<Index>& places) {
  return tabulate<Item>(
      label, places.size(), KOKKOS_LAMBDA(Index i) { return array(places(i)); });
}

}  // namespace sluice
