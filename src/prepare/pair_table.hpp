#pragma once

#include <cstdint>
#include <string>

#include "support/checked.hpp"
#include "support/kokkos.hpp"

namespace sluice {

inline constexpr std::uint64_t no_key = ~std::uint64_t{0};

/// A hash table on the device, keyed by a pair of indices, which many threads fill at once. A
/// `Cell` has a `key`, which is `no_key` in `Cell{}`. Cells never move and are never removed.
template <class Cell>
class PairTable {
 public:
  struct Found {
    Index cell;  ///< `no_index` if the table is too full
    bool is_new;
  };

  PairTable() = default;
  PairTable(const std::string& label, std::uint64_t capacity)
      : cells_(allocate<Cell>(label, checked_index(capacity, "cells to find summaries"))) {
    Kokkos::parallel_for(label + "::clear", each_of(capacity), Clear{cells_});
  }

  KOKKOS_FUNCTION Index capacity() const { return static_cast<Index>(cells_.size()); }
  KOKKOS_FUNCTION Cell& operator[](std::size_t cell) const { return cells_(cell); }

  KOKKOS_FUNCTION bool holds(std::size_t cell) const { return cells_(cell).key != no_key; }
  KOKKOS_FUNCTION Index first(std::size_t cell) const {
    return static_cast<Index>(shared_load(cells_(cell).key) >> 32);
  }
  KOKKOS_FUNCTION Index second(std::size_t cell) const {
    return static_cast<Index>(shared_load(cells_(cell).key));
  }

  /// Gives up after `probes` cells. The default does so at about three quarters full, and saves a
  /// count of the cells, for which all threads would contend.
  KOKKOS_FUNCTION Found find_or_add(Index high, Index low, Index probes = 256) const {
    const std::uint64_t key = std::uint64_t{high} << 32 | low;
    for (Index at = home(key); probes > 0; --probes, at = at + 1 == capacity() ? 0 : at + 1) {
      std::uint64_t held = shared_load(cells_(at).key);
      if (held == no_key) held = Kokkos::atomic_compare_exchange(&cells_(at).key, held, key);
      if (held == key || held == no_key) return {at, held == no_key};
    }
    return {no_index, false};
  }

  struct Clear {
    KOKKOS_FUNCTION void operator()(std::size_t cell) const { cells(cell) = Cell{}; }
    DeviceArray<Cell> cells;
  };

 private:
  /// Rises with the hash at any capacity, so moving to a larger table goes through both in order.
  KOKKOS_FUNCTION Index home(std::uint64_t key) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    key *= golden_ratio;
    key = (key ^ key >> 32) * golden_ratio;
    return static_cast<Index>((key >> 32) * capacity() >> 32);
  }

  DeviceArray<Cell> cells_;
};

}  // namespace sluice
