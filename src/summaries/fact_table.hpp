#pragma once

#include <cstdint>

#include "device/loops.hpp"
#include "summaries/fact.hpp"
#include "support/atomics.hpp"

namespace sluice {

struct FactCell {
  static constexpr std::uint64_t no_key = ~std::uint64_t{0};

  std::uint64_t key;  ///< (node, group)
  Word entries;
  Word pending;  ///< not yet passed on; the cell is in one queue while this is not zero
  Index next;    ///< in its node's list
};

/// A hash table of facts on the device, which many threads fill at once. Cells never move and are
/// never removed.
class FactTable {
 public:
  struct Found {
    Index cell;  ///< `no_index` if the table is too full
    bool is_new;
  };

  FactTable() = default;
  explicit FactTable(std::uint64_t capacity)
      : cells_(filled("sluice::summaries::table",
                      checked_index(capacity, "cells to find summaries"),
                      FactCell{FactCell::no_key, 0, 0, no_index})) {}

  KOKKOS_FUNCTION Index capacity() const { return static_cast<Index>(cells_.size()); }
  KOKKOS_FUNCTION FactCell& operator[](std::size_t cell) const { return cells_(cell); }
  KOKKOS_FUNCTION bool holds(std::size_t cell) const {
    return cells_(cell).key != FactCell::no_key;
  }

  /// The cell's node and group, with the given entries.
  KOKKOS_FUNCTION Fact fact(std::size_t cell, Word entries) const {
    const std::uint64_t key = atomic::load(cells_(cell).key);
    return {static_cast<Index>(key >> 32), static_cast<Index>(key), entries};
  }
  KOKKOS_FUNCTION Fact fact(std::size_t cell) const {
    return fact(cell, atomic::load(cells_(cell).entries));
  }

  /// Asks for the cell that a search would try first.
  KOKKOS_FUNCTION void prefetch([[maybe_unused]] Index node, [[maybe_unused]] Index group) const {
#ifndef SLUICE_DEVICE_PASS
    __builtin_prefetch(&cells_(place(scramble(key_of(node / run, group)), node)));
#endif
  }

  /// Gives up after `probes` cells. The default does so at a little over half full, and saves a
  /// count of the cells, for which all threads would contend.
  KOKKOS_FUNCTION Found find_or_add(Index node, Index group, Index probes = 24) const {
    const std::uint64_t key = key_of(node, group);
    for (std::uint64_t hash = scramble(key_of(node / run, group)); probes > 0;
         --probes, hash = scramble(hash + 1)) {
      const Index at = place(hash, node);
      std::uint64_t held = atomic::load(cells_(at).key);
      if (held == FactCell::no_key) held = atomic::replace(cells_(at).key, held, key);
      if (held == key || held == FactCell::no_key) return {at, held != key};
    }
    return {no_index, false};
  }

 private:
  /// Edges tend to join near nodes, so this many in a row share a hash, and have cells in a row.
  static constexpr Index run = 8;

  KOKKOS_FUNCTION static std::uint64_t key_of(Index node, Index group) {
    return std::uint64_t{node} << 32 | group;
  }
  KOKKOS_FUNCTION Index place(std::uint64_t hash, Index node) const {
    return static_cast<Index>((hash >> 32) * (capacity() - run + 1) >> 32) + node % run;
  }

  DeviceArray<FactCell> cells_;
};

}  // namespace sluice
