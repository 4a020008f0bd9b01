// A stable radix sort on the host's threads. The threads first deal the items into buckets by the
// highest bits in which keys differ. Each bucket is then a task, sorted from its lowest digit up
// while it stays in one core's cache. A bucket too large for that is dealt again.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "threads/runs.hpp"
#include "threads/threads.hpp"

namespace sluice {
namespace radix {

inline constexpr int digit_bits = 8;
inline constexpr std::size_t digit_values = std::size_t{1} << digit_bits;
inline constexpr std::size_t cached_bytes = std::size_t{1} << 20;
inline constexpr std::size_t too_few_to_count = 32;

using Counts = std::array<std::size_t, digit_values>;

/// The bits in which keys differ, or 0 if the items are in order already.
template <class Item, class Key>
std::uint64_t bits_to_sort(std::span<Item> items, const Key& key) {
  if (items.empty()) return 0;
  const Stretches pairs(items.size() - 1);
  std::vector<std::pair<std::uint64_t, bool>> found(pairs.size());
  for_each_task(pairs.size(), [&](std::size_t stretch) {
    std::uint64_t varying = 0;
    bool descends = false;
    for (auto [i, end] = pairs[stretch]; i < end; ++i) {
      const std::uint64_t first = key(items[i]), second = key(items[i + 1]);
      varying |= first ^ second;
      descends |= first > second;
    }
    found[stretch] = {varying, descends};
  });
  std::uint64_t varying = 0;
  bool descends = false;
  for (const auto& [bits, is_unsorted] : found) {
    varying |= bits;
    descends |= is_unsorted;
  }
  return descends ? varying : 0;
}

/// Copies `items` to `dealt` in the order of the digit at `shift`. Gives where each digit ends.
template <class Item, class Key>
Counts deal(std::span<Item> items, std::span<Item> dealt, const Key& key, int shift) {
  const auto digit = [&key, shift](const Item& item) {
    return std::uint64_t{key(item)} >> shift & (digit_values - 1);
  };
  const Stretches stretches(items.size());
  std::vector<Counts> next(stretches.size());
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    Counts counts{};
    for (auto [i, end] = stretches[stretch]; i < end; ++i) ++counts[digit(items[i])];
    next[stretch] = counts;
  });
  std::size_t total = 0;
  Counts ends;
  for (std::size_t value = 0; value < digit_values; ++value) {
    for (Counts& counts : next) total += std::exchange(counts[value], total);
    ends[value] = total;
  }
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    Counts places = next[stretch];
    for (auto [i, end] = stretches[stretch]; i < end; ++i) {
      dealt[places[digit(items[i])]++] = items[i];
    }
  });
  return ends;
}

template <class Item, class Key>
void insertion_sort(std::span<Item> items, const Key& key) {
  for (std::size_t sorted = 1; sorted < items.size(); ++sorted) {
    const Item item = items[sorted];
    std::size_t place = sorted;
    for (; place > 0 && key(item) < key(items[place - 1]); --place) items[place] = items[place - 1];
    items[place] = item;
  }
}

/// Sorts `items` by the `varying` bits, with `spare` as room. The result is left at `goal`, which
/// is the start of one of the two.
template <class Item, class Key>
void sort(std::span<Item> items, std::span<Item> spare, Item* goal, const Key& key,
          std::uint64_t varying) {
  if (items.size() <= too_few_to_count) {
    insertion_sort(items, key);
  } else if (items.size_bytes() <= cached_bytes) {
    while (varying != 0) {
      const int shift = std::countr_zero(varying);
      deal(items, spare, key, shift);
      std::swap(items, spare);
      varying &= ~(std::uint64_t{digit_values - 1} << shift);
    }
  } else if (varying != 0) {
    const int shift = std::max(0, 64 - std::countl_zero(varying) - digit_bits);
    const Counts ends = deal(items, spare, key, shift);
    const auto sort_bucket = [&](std::size_t value, bool large) {
      const std::size_t begin = value == 0 ? 0 : ends[value - 1], size = ends[value] - begin;
      if (size == 0 || large != (size > items.size() / 4)) return;
      const std::span<Item> bucket = spare.subspan(begin, size);
      sort(bucket, items.subspan(begin, size), goal + begin, key, bits_to_sort(bucket, key));
    };
    // A bucket that holds much of the whole would keep the other threads waiting, so they share it.
    for (std::size_t value = 0; value < digit_values; ++value) sort_bucket(value, true);
    for_each_task(digit_values, [&](std::size_t value) { sort_bucket(value, false); });
    return;
  }
  if (items.data() == goal) return;
  for_each_stretch(items.size(), [&](Range stretch) {
    std::copy_n(items.data() + stretch.begin, stretch.size(), goal + stretch.begin);
  });
}

}  // namespace radix

/// A stable sort by the unsigned `key(item)`, of up to 64 bits, which several threads call at once.
/// Unless the items are in order already, it takes room for a second copy of them.
template <class Item, class Key>
void radix_sort(std::span<Item> items, Key key) {
  const std::uint64_t varying = radix::bits_to_sort(items, key);
  if (varying == 0) return;
  Buffer<Item> spare(items.size());
  radix::sort(items, std::span(spare), items.data(), key, varying);
}

template <class Item, class Allocator, class Key>
void radix_sort(std::vector<Item, Allocator>& items, Key key) {
  radix_sort(std::span(items), key);
}

/// Sorts by `before` each run of neighbours that are `tied`.
template <class Items, class Tied, class Before>
void break_ties(Items& items, Tied tied, Before before) {
  for_each_run(std::span(items), tied,
               [&](auto run) { std::sort(run.begin(), run.end(), before); });
}

}  // namespace sluice
