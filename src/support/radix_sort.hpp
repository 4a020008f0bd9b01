#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace sluice {

/// A stable sort by the 64-bit `key(item)`. It makes one pass for each byte in which keys differ.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, Key key) {
  std::uint64_t varying = 0;
  bool is_sorted = true;
  for (std::size_t i = 1; i < items.size(); ++i) {
    varying |= key(items[i - 1]) ^ key(items[i]);
    is_sorted &= key(items[i - 1]) <= key(items[i]);
  }
  if (is_sorted) return;

  std::vector<Item> sorted(items.size());
  for (int shift = 0; shift < 64; shift += 8) {
    const auto digit = [&](std::uint64_t value) { return value >> shift & 0xff; };
    if (digit(varying) == 0) continue;
    std::array<std::size_t, 256> next{};
    for (const Item& item : items) ++next[digit(key(item))];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const Item& item : items) sorted[next[digit(key(item))]++] = item;
    items.swap(sorted);
  }
}

/// Sorts by `before` each run of neighbours that are `tied`.
template <class Item, class Tied, class Before>
void break_ties(std::vector<Item>& items, Tied tied, Before before) {
  for (auto begin = items.begin(), end = begin; begin != items.end(); begin = end) {
    end =
        std::find_if_not(begin + 1, items.end(), [&](const Item& it) { return tied(*begin, it); });
    if (end - begin > 1) std::sort(begin, end, before);
  }
}

}  // namespace sluice
