#include "kernels/push.hpp"

namespace sluice {
namespace {

/// Visits only the dirty rows, in order. No other thread touches the tile, so nothing is atomic.
struct PushTile {
  SLUICE_WIDEST_VECTORS KOKKOS_FUNCTION void operator()(std::size_t tile) const {
    for (Index word = 0; word < successors.rows() / word_bits; ++word) {
      for (Word& dirty = frontier.masks_of(tile, word * word_bits).dirty; dirty != 0;) {
        const Index row = word * word_bits + lowest_bit(dirty);
        dirty &= dirty - 1;
        const Lanes bits = frontier.at(tile, row);
        for (Index edge = successors.starts(row), end = successors.starts(row + 1); edge < end;
             ++edge) {
          const Index next = successors.items(edge);
          RowMasks& mask = frontier.masks_of(tile, next);
          if ((mask.active & bit_of(next)) != 0) {
            mask.dirty |= Word{frontier.at(tile, next).absorb(bits)} << next % word_bits;
          } else if (!frontier.is_covered(tile, next)) {
            frontier.at(tile, next) = bits;
            mask.active |= bit_of(next);
            mask.dirty |= bit_of(next);
          }
        }
      }
    }
  }
  Frontier frontier;
  DeviceCsr successors;
};

}  // namespace

void push_tiles(const Frontier& frontier, const DeviceCsr& successors) {
  Kokkos::parallel_for("sluice::sweep::push", tasks(frontier.tiles),
                       PushTile{frontier, successors});
}

}  // namespace sluice
