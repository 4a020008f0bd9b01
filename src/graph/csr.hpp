#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "support/checked.hpp"

namespace sluice {

/// Rows of any length, stored end to end.
template <class Item = Index>
struct Csr {
  std::vector<Index> starts{0};  ///< per row, and one more
  std::vector<Item> items;

  Index rows() const { return static_cast<Index>(starts.size() - 1); }
  std::span<const Item> row(std::size_t index) const {
    return {items.data() + starts[index], items.data() + starts[index + 1]};
  }
  /// Makes a row of the items added since the last row.
  void end_row() { starts.push_back(checked_index(items.size(), "edges")); }
};

/// Builds from `list(emit)`, which calls `emit(row, item)` for each item and is run twice. A row
/// keeps its items in that order.
template <class Item = Index, class List>
Csr<Item> make_csr(std::size_t rows, List list) {
  Csr<Item> csr{std::vector<Index>(rows + 2), {}};
  std::uint64_t total = 0;
  list([&](std::size_t row, const Item&) {
    ++csr.starts[row + 2];
    ++total;
  });
  csr.items.resize(checked_index(total, "edges"));
  std::partial_sum(csr.starts.begin(), csr.starts.end(), csr.starts.begin());
  list([&](std::size_t row, const Item& item) { csr.items[csr.starts[row + 1]++] = item; });
  csr.starts.pop_back();
  return csr;
}

}  // namespace sluice
