#pragma once

#include <cstdint>

#include "prepare/finding.hpp"
#include "support/kokkos.hpp"

namespace sluice {

inline constexpr std::uint64_t no_key = ~std::uint64_t{0};

struct FindingCell {
  std::uint64_t key = no_key;  ///< (vertex, group)
  Word bits = 0;
  Word pending = 0;       ///< not yet passed on; the cell is in one queue while this is not zero
  Index next = no_index;  ///< in its vertex's list
};

/// A hash table of findings on the device, which many threads fill at once. Cells never move and
/// are never removed.
class FindingTable {
 public:
  struct Found {
    Index cell;  ///< `no_index` if the table is too full
    bool is_new;
  };

  FindingTable() = default;
  /// `capacity` is above the number of owned `vertices`.
  FindingTable(std::uint64_t capacity, Index vertices)
      : cells_(allocate<FindingCell>("sluice::summaries::table",
                                     checked_index(capacity, "cells to find summaries"))),
        spacing_((capacity << 16) / (std::uint64_t{vertices} + 1)),
        vertices_(vertices) {
    Kokkos::parallel_for("sluice::summaries::clear", each_of(capacity), Clear{cells_});
  }

  KOKKOS_FUNCTION Index capacity() const { return static_cast<Index>(cells_.size()); }
  KOKKOS_FUNCTION FindingCell& operator[](std::size_t cell) const { return cells_(cell); }
  KOKKOS_FUNCTION bool holds(std::size_t cell) const { return cells_(cell).key != no_key; }

  /// The cell's vertex and group, with the given bits.
  KOKKOS_FUNCTION Finding finding(std::size_t cell, Word bits) const {
    const std::uint64_t key = shared_load(cells_(cell).key);
    return {static_cast<Index>(key >> 32), static_cast<Index>(key), bits};
  }
  KOKKOS_FUNCTION Finding finding(std::size_t cell) const {
    return finding(cell, shared_load(cells_(cell).bits));
  }

  /// Edges tend to join near vertices. So the first cell to try rises with the vertex, and the next
  /// ones are hashed into ever wider stretches after it, which keeps the search in the cache.
  ///
  /// Gives up after `probes` cells. The default does so at about three quarters full, and saves a
  /// count of the cells, for which all threads would contend.
  KOKKOS_FUNCTION Found find_or_add(Index vertex, Index group, Index probes = 48) const {
    const std::uint64_t key = std::uint64_t{vertex} << 32 | group;
    const bool is_owned = vertex < vertices_;
    const std::uint64_t home = is_owned ? vertex * spacing_ >> 16 : 0;
    std::uint64_t hash = key;
    for (std::uint64_t stretch = is_owned ? 1 : capacity(); probes > 0; --probes) {
      const std::uint64_t past = home + scatter(hash, stretch);
      const auto at = static_cast<Index>(past < capacity() ? past : past - capacity());
      stretch = stretch * widening < capacity() ? stretch * widening : capacity();
      std::uint64_t held = shared_load(cells_(at).key);
      if (held == no_key) held = Kokkos::atomic_compare_exchange(&cells_(at).key, held, key);
      if (held == key || held == no_key) return {at, held == no_key};
    }
    return {no_index, false};
  }

  struct Clear {
    KOKKOS_FUNCTION void operator()(std::size_t cell) const { cells(cell) = FindingCell{}; }
    DeviceArray<FindingCell> cells;
  };

 private:
  static constexpr std::uint64_t widening = 16;

  /// Steps `hash` on, and gives a number below `range`.
  KOKKOS_FUNCTION static std::uint64_t scatter(std::uint64_t& hash, std::uint64_t range) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    hash = hash * golden_ratio + 1;
    return ((hash ^ hash >> 32) * golden_ratio >> 32) * range >> 32;
  }

  DeviceArray<FindingCell> cells_;
  std::uint64_t spacing_ = 0;  // cells per vertex, with 16 bits of fraction
  Index vertices_ = 0;
};

}  // namespace sluice
