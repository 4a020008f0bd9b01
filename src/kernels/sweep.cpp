#include "kernels/sweep.hpp"

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

struct ClearMasks {
  KOKKOS_FUNCTION void operator()(std::size_t word) const { frontier.masks(word) = {0, 0}; }
  Frontier frontier;
};

/// Pushes from the dirty rows in order. No other thread touches the tile, so nothing is atomic.
struct PushTile {
  KOKKOS_FUNCTION void operator()(std::size_t tile) const {
    Lanes* const lanes = &frontier.at(tile, 0);
    RowMasks* const masks = &frontier.masks_of(tile, 0);
    const Index* const starts = successors.starts.data();
    const Index* const targets = successors.items.data();

    for (Index word = 0; word < successors.rows() / word_bits; ++word) {
      for (Word& dirty = masks[word].dirty; dirty != 0;) {
        const Index row = word * word_bits + lowest_bit(dirty);
        dirty &= dirty - 1;
        const Lanes bits = lanes[row];
        for (Index edge = starts[row], end = starts[row + 1]; edge < end; ++edge) {
          const Index next = targets[edge];
          RowMasks& mask = masks[next / word_bits];
          if ((mask.active & bit_of(next)) != 0) {
            mask.dirty |= Word{lanes[next].absorb(bits)} << next % word_bits;
          } else {
            lanes[next] = bits;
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

/// Pulls into each row of a block. Only this block writes those rows, and the rows that it reads
/// are finished. Words of the masks are shared with other blocks, so those are atomic.
struct PullBlock {
  KOKKOS_FUNCTION void operator()(std::int32_t block) const {
    for (std::size_t tile = 0; tile < frontier.tiles; ++tile) {
      for (Index place = rows.starts(block); place < rows.starts(block + 1); ++place) {
        pull(tile, place);
      }
    }
  }

  KOKKOS_FUNCTION void pull(std::size_t tile, Index place) const {
    Lanes bits{};
    bool found = false;
    for (Index edge = predecessors.starts(place); edge < predecessors.starts(place + 1); ++edge) {
      const Index from = predecessors.items(edge);
      if ((shared_load(frontier.masks_of(tile, from).dirty) & bit_of(from)) == 0) continue;
      bits |= frontier.at(tile, from);
      found = true;
    }
    if (!found) return;

    const Index row = rows.items(place);
    RowMasks& mask = frontier.masks_of(tile, row);
    if ((Kokkos::atomic_fetch_or(&mask.active, bit_of(row)) & bit_of(row)) == 0) {
      frontier.at(tile, row) = bits;
    } else if (!frontier.at(tile, row).absorb(bits)) {
      return;
    }
    Kokkos::atomic_fetch_or(&mask.dirty, bit_of(row));
  }

  Frontier frontier;
  DeviceCsr rows, predecessors;
};

struct CleanInnerRows {
  KOKKOS_FUNCTION void operator()(std::size_t item) const {
    frontier.masks(item / inner_words * frontier.mask_words + item % inner_words).dirty = 0;
  }
  Frontier frontier;
  std::size_t inner_words;
};

/// Large enough to outweigh the queue's atomics, and to keep within its 2^30 items; small enough
/// that a level of a few thousand rows, or a small graph, still has several blocks.
Index block_edges(std::size_t edges) { return std::clamp<Index>(Index(edges / 256), 1, 2048); }

DeviceArray<std::int32_t> upload_signed(const std::string& label, const std::vector<Index>& items) {
  return upload(label, std::vector<std::int32_t>(items.begin(), items.end()));
}

}  // namespace

void clear(const Frontier& frontier) {
  Kokkos::parallel_for("sluice::sweep::clear", each_of(frontier.tiles * frontier.mask_words),
                       ClearMasks{frontier});
}

void sweep_tiles(const Frontier& frontier, const DeviceCsr& successors) {
  if (successors.rows() == 0) return;
  Kokkos::parallel_for("sluice::sweep::push", tasks(frontier.tiles),
                       PushTile{frontier, successors});
}

BlockSweep::BlockSweep(const DeviceCsr& successors, Index rows) : inner_rows_(successors.rows()) {
  LevelBlocks blocks = make_level_blocks({download(successors.starts), download(successors.items)},
                                         rows, block_edges(successors.items.size()));
  rows_ = {upload("sluice::sweep::block_starts", std::move(blocks.rows.starts)),
           upload("sluice::sweep::block_rows", std::move(blocks.rows.items))};
  predecessors_ = {
      upload("sluice::sweep::predecessor_starts", std::move(blocks.predecessors.starts)),
      upload("sluice::sweep::predecessors", std::move(blocks.predecessors.items))};
  // The policy counts in signed 32-bit integers, and does not check them.
  checked_index(2 * blocks.dependents.items.size(), "ends of links between blocks");
  dependents_.row_map = upload_signed("sluice::sweep::dependent_starts", blocks.dependents.starts);
  dependents_.entries = upload_signed("sluice::sweep::dependents", blocks.dependents.items);
}

void BlockSweep::operator()(const Frontier& frontier) const {
  if (rows_.rows() > 0) {
    // A policy runs once: launching it again would silently do nothing.
    Kokkos::parallel_for("sluice::sweep::pull", Policy(dependents_),
                         PullBlock{frontier, rows_, predecessors_});
  }
  const std::size_t inner_words = inner_rows_ / word_bits;
  Kokkos::parallel_for("sluice::sweep::clean", each_of(frontier.tiles * inner_words),
                       CleanInnerRows{frontier, inner_words});
}

}  // namespace sluice
