// Which queries of a tile have reached which rows, in memory that follows what they reach.
//
// A row that all of them reach is *held*. It stays so from one tile to the next, for as long as a
// held row leads to it or all the new queries arrive there too. So a tile pays only for how its
// queries differ from each other, and from those of the worker's last tile.
//
// Any other reached row has a *set* of lanes. Most rows have one predecessor, and just point to its
// set; only a row in which different sets meet owns one.
#pragma once

#include "kernels/bit_tree.hpp"
#include "kernels/scratch.hpp"

namespace sluice {

/// One worker's part of the Scratch, as one of its threads sees it.
class Frontier {
 public:
  /// The first sets: the tile's lanes, and none.
  static constexpr Index all_lanes = 0, no_lanes = 1, first_free_set = 2;
  /// Marks, in a Cell, a set that the row owns and may add to.
  static constexpr Index owned = Index{1} << 31;
  /// Given out in place of a page or a set once there are no more; the tile is then given up.
  static constexpr Index spare_page = 0, spare_set = no_lanes;

  KOKKOS_FUNCTION Frontier(const Scratch& scratch, Index worker)
      : state(scratch.states(worker)),
        directory(scratch.directory.of(worker)),
        agenda(scratch.agenda.of(worker), directory.size),
        marks(scratch.marks.of(worker), scratch.members),
        pages(scratch.pages.of(worker)),
        cells(scratch.cells.of(worker)),
        free_pages(scratch.free_pages.of(worker)),
        open_pages(scratch.open_pages.of(worker)),
        sets(scratch.sets.of(worker)),
        tallies(scratch.tallies.of(worker)) {}

  KOKKOS_FUNCTION Cell& cell(Index page, Index row) const {
    return cells[std::size_t{page} * word_bits + row % word_bits];
  }

  /// The page of a row's block, which gets one if it has none.
  template <class Worker>
  KOKKOS_FUNCTION Index page_for(const Worker& self, Index row) const {
    Index& entry = directory[row / word_bits];
    if (const Index page = self.load(entry); page != no_index) return page;
    if (unused_page_ == no_index) {
      const Index taken = self.add(state.taken_pages, 1);
      if (taken >= free_pages.size) return run_out(self, WorkerState::of_pages, spare_page);
      unused_page_ = free_pages[taken];
    }
    const Index page = unused_page_;
    pages[page].block = row / word_bits;
    const Index rival = self.replace(entry, no_index, page);
    if (rival != no_index) return rival;
    unused_page_ = no_index;
    return page;
  }

  template <class Worker>
  KOKKOS_FUNCTION void free_page(const Worker& self, Index page) const {
    free_pages[self.add(state.taken_pages, ~Index{0}) - 1] = page;
  }

  /// Call when no thread of the team is taking pages, before this object goes.
  template <class Worker>
  KOKKOS_FUNCTION void free_unused_page(const Worker& self) const {
    if (unused_page_ != no_index && state.shortage == 0) free_page(self, unused_page_);
  }

  /// Puts some rows of a block on the agenda.
  template <class Worker>
  KOKKOS_FUNCTION void make_dirty(const Worker& self, Index page, Index block, Word rows) const {
    if (self.set_bits(pages[page].dirty, rows) == 0) agenda.insert(self, block);
  }

  /// Notes that some rows of a page are being visited. Only one thread may do so for a page.
  template <class Worker>
  KOKKOS_FUNCTION void open(const Worker& self, Index page, Word rows) const {
    if (pages[page].seen == 0) open_pages[self.add(state.open_pages, 1)] = page;
    pages[page].seen |= rows;
  }

  /// Takes a block's dirty rows before the row `end` off the agenda, to visit them.
  template <class Worker>
  KOKKOS_FUNCTION Word take_dirty(const Worker& self, Index page, Index block, Index end) const {
    Word& dirty = pages[page].dirty;
    const Word rows = block < end / word_bits ? dirty : dirty & (bit_of(end) - 1);
    if (rows == 0) return 0;
    if ((dirty ^= rows) == 0) agenda.remove(self, block);
    open(self, page, rows);
    return rows;
  }

  /// Adds lanes to a row. They are those of the set `source`, to which the row may then point, or
  /// if that is `no_index`, they come from outside. True if the row has to be visited.
  ///
  /// A row that points to a set counts as changed whenever a predecessor is, because with graph
  /// shards that set may have grown since the row was last visited.
  template <class Worker>
  KOKKOS_FUNCTION bool add_lanes(const Worker& self, Cell& row, Index source,
                                 const Lanes& lanes) const {
    for (Index known = self.load(row.set);;) {
      Index next = source;
      if (known == no_index) {
        if (source == no_index) next = make_set(self, lanes);
      } else if ((known & owned) != 0) {
        return self.absorb(sets[known ^ owned], lanes);
      } else {
        if (known == source) return true;
        const Lanes& before = self.load(sets[known]);
        if (before.holds(lanes)) return source != no_index;
        if (source == no_index || !lanes.holds(before)) next = make_set(self, before | lanes);
      }
      const Index rival = self.replace(row.set, known, next);
      if (rival == known && next == (unused_set_ | owned)) unused_set_ = no_index;
      if (rival == known) return true;
      known = rival;
    }
  }

  /// After a sweep: the set of the lanes that reach a row.
  KOKKOS_FUNCTION Index set_of(Index row) const {
    const Index page = directory[row / word_bits];
    if (page == no_index) return no_lanes;
    if ((pages[page].held & bit_of(row)) != 0) return all_lanes;
    const Index set = cell(page, row).set;
    return set == no_index ? no_lanes : set & ~owned;
  }

  WorkerState& state;
  OwnArray<Index> directory;  ///< by block of 64 rows: its page, or `no_index`
  BitTree agenda;             ///< the blocks that have dirty rows
  BitTree marks;              ///< the members that are reached, and maybe some that were
  OwnArray<Page> pages;
  OwnArray<Cell> cells;        ///< 64 for each page
  OwnArray<Index> free_pages;  ///< from `state.taken_pages` on
  OwnArray<Index> open_pages;  ///< those that the tile has visited
  OwnArray<Lanes> sets;
  OwnArray<Tally> tallies;  ///< by set

 private:
  template <class Worker>
  KOKKOS_FUNCTION Index make_set(const Worker& self, const Lanes& lanes) const {
    const Index set = unused_set_ != no_index ? unused_set_ : self.add(state.sets, 1);
    if (set >= sets.size) return run_out(self, WorkerState::of_sets, spare_set | owned);
    unused_set_ = set;
    sets[set] = lanes;
    tallies[set] = {};
    self.fence();
    return set | owned;
  }

  template <class Worker>
  KOKKOS_FUNCTION Index run_out(const Worker& self, Word shortage, Index spare) const {
    self.set_bits(state.shortage, shortage);
    return spare;
  }

  // The threads of a warp often race for one row. The losers keep what they took for the next time,
  // so a team wastes no more than one of each for a thread.
  mutable Index unused_page_ = no_index, unused_set_ = no_index;
};

}  // namespace sluice
