// Loops over cheap items, as kernels.
#pragma once

#include <cstddef>

#include "support/launch.hpp"

namespace sluice {

inline const Grain& grain() {
  if (forced_grain != nullptr) return *forced_grain;
  return device_is_host ? cpu_grain : gpu_grain;
}

/// The indices below `count`, cut into a stretch of `length` for each task.
struct Cut {
  std::size_t tasks() const { return divide_up(count, length); }
  KOKKOS_FUNCTION std::size_t begin(std::size_t task) const { return task * length; }
  KOKKOS_FUNCTION std::size_t end(std::size_t task) const {
    return count - begin(task) < length ? count : begin(task) + length;
  }

  std::size_t count, length = grain().items_per_task;
};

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
  launch_tasks(label, cut.tasks(), InTasks<Body>{body, cut});
}

template <class Item>
void fill(const char* label, const DeviceArray<Item>& array, Item value) {
  const Cut cut{array.size()};
  launch_tasks(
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

/// By task, for how many of its indices `is_chosen(index)`.
template <class IsChosen>
DeviceArray<Index> count_by_task(const char* label, Cut cut, const IsChosen& is_chosen) {
  DeviceArray<Index> counts = allocate<Index>(label, cut.tasks());
  launch_tasks(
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
  return launch_scan(label, count_by_task(label, {count}, is_chosen));
}

/// Those indices, ascending.
template <class IsChosen>
DeviceArray<Index> select(const char* label, std::size_t count, const IsChosen& is_chosen) {
  const Cut cut{count};
  const DeviceArray<Index> starts = count_by_task(label, cut, is_chosen);
  DeviceArray<Index> chosen = allocate<Index>(label, launch_scan(label, starts));
  launch_tasks(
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
  DeviceArray<Item> picked = allocate<Item>(label, places.size());
  for_each(
      label, places.size(), KOKKOS_LAMBDA(Index i) { picked(i) = array(places(i)); });
  return picked;
}

}  // namespace sluice
