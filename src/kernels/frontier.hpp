#pragma once

#include <type_traits>

#include "kernels/lanes.hpp"
#include "support/kokkos.hpp"

namespace sluice {

/// The state of 64 neighbouring rows of a tile.
struct RowMasks {
  Word active;  ///< some query has reached the row; other rows hold leftovers and are never read
  Word dirty;   ///< the row has bits that it has not passed on
};

/// Which queries have reached which rows, as [tile][row]. A batch touches only the rows that it
/// reaches, and is cleared by zeroing the masks. Covered rows (see hubs.hpp) are never active.
struct Frontier {
  KOKKOS_FUNCTION Lanes& at(std::size_t tile, Index row) const { return lanes(tile * rows + row); }
  KOKKOS_FUNCTION RowMasks& masks_of(std::size_t tile, Index row) const {
    return masks(tile * mask_words + row / word_bits);
  }
  KOKKOS_FUNCTION bool is_active(std::size_t tile, Index row) const {
    return (masks_of(tile, row).active & bit_of(row)) != 0;
  }
  KOKKOS_FUNCTION bool is_covered(std::size_t tile, Index row) const {
    return tile_info(tile).hubs != 0 && (tile_info(tile).hubs & hubs_above(row)) != 0;
  }
  /// After a sweep: the queries that reach the row, or null if none does.
  KOKKOS_FUNCTION const Lanes* reaching(std::size_t tile, Index row) const {
    if (is_active(tile, row)) return &at(tile, row);
    return is_covered(tile, row) ? &tile_info(tile).used : nullptr;
  }

  DeviceArray<Lanes> lanes;
  DeviceArray<RowMasks> masks;
  DeviceArray<HubSet> hubs_above;  ///< by row
  DeviceArray<Tile> tile_info;
  std::size_t rows = 0, mask_words = 0;  ///< in a tile
  std::size_t tiles = 0;                 ///< of the present batch
};

/// Adds `bits` to a part of a row that other threads may add to as well; true if any was new.
template <int length>
KOKKOS_FUNCTION bool absorb_atomically(Lanes& row, const Words<length>& bits, int part = 0) {
  bool changed = false;
  for (int i = 0; i < length; ++i) {
    Word& word = row.words[part * length + i];
    if ((bits.words[i] & ~shared_load(word)) == 0) continue;
    Kokkos::atomic_fetch_or(&word, bits.words[i]);
    changed = true;
  }
  return changed;
}

/// Calls `use(words)`, where `words.value` is how many words of a row one thread takes.
template <class Use>
void with_shape(Shape shape, Use use) {
  if (shape == Shape::lockstep) return use(std::integral_constant<int, tile_words>());
  use(std::integral_constant<int, 1>());
}

/// A Csr on the device.
struct DeviceCsr {
  KOKKOS_FUNCTION Index rows() const { return static_cast<Index>(starts.size() - 1); }
  DeviceArray<Index> starts, items;
};

}  // namespace sluice
