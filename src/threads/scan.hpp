#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "threads/threads.hpp"

namespace sluice {

/// Lays `count` items end to end, by counting, scanning and filling on all threads. It calls
/// `make_room(total)` with the sum of every `size_of(item)`, and then `put(item, start)` for each
/// item whose size is not zero.
template <class SizeOf, class MakeRoom, class Put>
void lay_out(std::uint64_t count, SizeOf size_of, MakeRoom make_room, Put put) {
  const Stretches stretches(count);
  std::vector<std::uint64_t> starts(stretches.size() + 1);
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    std::uint64_t total = 0;
    for (auto [item, end] = stretches[stretch]; item < end; ++item) total += size_of(item);
    starts[stretch + 1] = total;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  make_room(starts.back());
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    std::uint64_t start = starts[stretch];
    for (auto [item, end] = stretches[stretch]; item < end; ++item) {
      const std::uint64_t size = size_of(item);
      if (size != 0) put(item, start);
      start += size;
    }
  });
}

/// Where each of `count` items would start if they were laid end to end, and then their end.
template <class SizeOf>
Buffer<std::uint64_t> starts_of(std::uint64_t count, SizeOf size_of) {
  Buffer<std::uint64_t> starts(count + 1);
  // Each item is made one larger, so that the empty ones are put too.
  lay_out(
      count, [&](std::uint64_t item) { return std::uint64_t{1} + size_of(item); },
      [&](std::uint64_t total) { starts[count] = total - count; },
      [&](std::uint64_t item, std::uint64_t start) { starts[item] = start - item; });
  return starts;
}

/// The lowest index below `count` that `is_wanted`, or `count`.
template <class IsWanted>
std::uint64_t find_first(std::uint64_t count, IsWanted is_wanted) {
  const Stretches stretches(count);
  std::vector<std::uint64_t> firsts(stretches.size(), count);
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    auto [index, end] = stretches[stretch];
    while (index < end && !is_wanted(index)) ++index;
    if (index < end) firsts[stretch] = index;
  });
  return *std::min_element(firsts.begin(), firsts.end());
}

}  // namespace sluice
