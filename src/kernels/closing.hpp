// The end of a tile: counts what each query reached, and leaves only the held rows for the next.
#pragma once

#include "kernels/sweep.hpp"

namespace sluice {

template <class Worker>
struct Closing {
  /// Adds each row that is not held to the tally of its set, and clears the visited rows.
  ///
  /// A held row with no holder rests on this tile's lanes alone, and some held ghost rows have to
  /// be sent with every tile. Both kinds are left dirty, for the next tile to look at, unless it
  /// `pins` them.
  KOKKOS_FUNCTION void close(bool pins) const {
    WorkerState& state = frontier.state;
    const Index open = state.open_pages;
    std::uint64_t visits = 0;
    for (Index i = self.rank(); i < open; i += self.size()) {
      const Index number = frontier.open_pages[i];
      if constexpr (Worker::is_solo) prefetch_after(i, open);
      Page& page = frontier.pages[number];
      visits += count_bits(page.seen);
      if (const Word roots = clear_rows(number); pins) {
        page.pinned = roots;
        for_each_bit(roots, [&](int bit) { ++frontier.cell(number, bit).holders; });
      } else if (roots != 0) {
        frontier.make_dirty(self, number, page.block, roots);
      }
      if (page.held != 0) continue;
      frontier.directory[page.block] = no_index;
      frontier.free_page(self, number);
    }
    if (visits > 0) atomic::add(state.visits, visits);
    self.wait();
    if (self.rank() == 0) state.open_pages = 0;
  }

  /// Before a tile that pins: lets go of the earlier pins.
  KOKKOS_FUNCTION void unpin() const {
    for (Index number = self.rank(); number < frontier.pages.size; number += self.size()) {
      Page& page = frontier.pages[number];
      if (page.pinned == 0) continue;
      for_each_bit(page.pinned, [&](int bit) { --frontier.cell(number, bit).holders; });
      frontier.make_dirty(self, number, page.block, page.pinned);
      page.pinned = 0;
    }
  }

  /// After close(). A thread has its lanes to itself.
  KOKKOS_FUNCTION void count(Shape shape, TileCounts& counts) const {
    const Tally held = frontier.state.held;
    const Index sets = frontier.state.sets;
    if (shape == Shape::lane_parallel) {
      for (Index lane = self.rank(); lane < tile_lanes; lane += self.size()) {
        Tally sum = held;
        for (Index set = Frontier::first_free_set; set < sets; ++set) {
          const Index reaches = frontier.sets[set].has(lane) ? ~Index{0} : 0;
          sum.vertices += frontier.tallies[set].vertices & reaches;
          sum.sinks += frontier.tallies[set].sinks & reaches;
        }
        counts.vertices[lane] = sum.vertices;
        counts.sinks[lane] = sum.sinks;
      }
    } else {
      count_by_words(&Tally::vertices, held.vertices, sets, counts.vertices);
      count_by_words(&Tally::sinks, held.sinks, terrain.sinks.rows.size() > 0 ? sets : 0,
                     counts.sinks);
    }
    self.wait();
  }

  const Worker& self;
  const Frontier& frontier;
  const Terrain& terrain;

 private:
  /// Asks for the memory that the next open pages will need. GCC drops a call that only does so.
  [[gnu::always_inline]] void prefetch_after(Index i, Index open) const {
    constexpr Index ahead = 4, per_line = 8;
    if (i + 2 * ahead >= open) return;
    __builtin_prefetch(&frontier.pages[frontier.open_pages[i + 2 * ahead]]);
    const Index number = frontier.open_pages[i + ahead];
    const Page& page = frontier.pages[number];
    for (Index first = 0; first < word_bits; first += per_line) {
      // A line that is not needed is replaced by one that is, which saves a branch.
      const Index bit = (page.seen >> first & 0xff) != 0 ? first : lowest_bit(page.seen);
      __builtin_prefetch(&frontier.cell(number, bit), 1);
      __builtin_prefetch(&terrain.graph.vertex_count(page.block * word_bits + bit));
    }
  }

  /// Returns the rows that the next tile must look at.
  KOKKOS_FUNCTION Word clear_rows(Index number) const {
    Page& page = frontier.pages[number];
    const Index first_row = page.block * word_bits;
    const Word holding = terrain.holding_rows(page.block);
    Word roots = page.seen & page.held & ~page.pinned;
    for (Word left = page.seen; left != 0; left &= left - 1) {
      const int bit = lowest_bit(left);
      Cell& cell = frontier.cell(number, bit);
      if ((page.held & bit_of(bit)) != 0) {
        if (cell.holders > 0) roots &= ~(holding & bit_of(bit));
      } else if (cell.set != no_index) {
        const Tally own = terrain.tally_of(first_row + bit);
        Tally& sum = frontier.tallies[cell.set & ~Frontier::owned];
        self.add(sum.vertices, own.vertices);
        if (own.sinks > 0) self.add(sum.sinks, own.sinks);
      }
      cell.set = no_index;
    }
    page.seen = 0;
    return roots;
  }

  KOKKOS_FUNCTION void count_by_words(Index Tally::*field, Index held, Index sets,
                                      Index* counts) const {
    for (Index w = self.rank(); w < tile_words; w += self.size()) {
      for (Index bit = 0; bit < word_bits; ++bit) counts[w * word_bits + bit] = held;
    }
    for (Index set = Frontier::first_free_set; set < sets; ++set) {
      const Index tally = frontier.tallies[set].*field;
      if (tally == 0) continue;
      for (Index w = self.rank(); w < tile_words; w += self.size()) {
        const Word lanes = frontier.sets[set].words[w];
        if (lanes == 0) continue;
        add_to_lanes(counts + w * word_bits, static_cast<Index>(lanes), tally);
        add_to_lanes(counts + w * word_bits + 32, static_cast<Index>(lanes >> 32), tally);
      }
    }
  }

  KOKKOS_FUNCTION static void add_to_lanes(Index* counts, Index lanes, Index tally) {
    for (Index bit = 0; bit < 32; ++bit) counts[bit] += tally & (0 - (lanes >> bit & 1));
  }
};

}  // namespace sluice
