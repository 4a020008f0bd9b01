#pragma once

#include "kernels/lanes.hpp"
#include "support/kokkos.hpp"

namespace sluice {

/// The state of 64 neighbouring rows of a tile.
struct RowMasks {
  Word active;  ///< some query has reached the row; other rows hold leftovers and are never read
  Word dirty;   ///< the row has bits that it has not passed on
};

/// Which queries have reached which rows, as [tile][row]. A batch touches only the rows that it
/// reaches, and is cleared by zeroing the masks.
struct Frontier {
  KOKKOS_FUNCTION Lanes& at(std::size_t tile, Index row) const { return lanes(tile * rows + row); }
  KOKKOS_FUNCTION RowMasks& masks_of(std::size_t tile, Index row) const {
    return masks(tile * mask_words + row / word_bits);
  }
  KOKKOS_FUNCTION bool is_active(std::size_t tile, Index row) const {
    return (masks_of(tile, row).active & bit_of(row)) != 0;
  }

  DeviceArray<Lanes> lanes;
  DeviceArray<RowMasks> masks;
  std::size_t rows = 0, mask_words = 0;  ///< in a tile
  std::size_t tiles = 0;                 ///< of the present batch
};

/// A Csr on the device.
struct DeviceCsr {
  KOKKOS_FUNCTION Index rows() const { return static_cast<Index>(starts.size() - 1); }
  DeviceArray<Index> starts, items;
};

}  // namespace sluice
