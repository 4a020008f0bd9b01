// Carries a tile's queries along the edges. Dirty rows are visited in their order, which is
// topological, so each has heard from all its predecessors by then and is visited once.
#pragma once

#include "kernels/batch.hpp"
#include "kernels/frontier.hpp"
#include "prepare/members.hpp"
#include "prepare/swept_graph.hpp"

namespace sluice {

/// What the workers read of a shard.
struct Terrain {
  KOKKOS_FUNCTION Tally tally_of(Index row) const {
    return {graph.vertex_count(row), sinks.in(row).size()};
  }

  /// The rows of a block that, while they are held, count among their successors' holders. Any
  /// other held row is a ghost that has to send all lanes anew with each tile.
  KOKKOS_FUNCTION Word holding_rows(Index block) const {
    return block < graph.inner_rows() / word_bits ? ~Word{0} : acyclic_rows(block);
  }

  SweptGraph graph;
  DeviceArray<Index> level_starts;
  DeviceArray<Word> acyclic_rows;
  Members sinks;   ///< to count
  Members marked;  ///< to score or to list
};

template <class Worker>
struct Sweep {
  /// Begins a tile. The rows that the last one held by its own lanes are dirty already.
  KOKKOS_FUNCTION void seed(const Tile& tile, const DeviceCsr<Seed>& seeds) const {
    if (self.rank() == 0) {
      frontier.sets[Frontier::all_lanes] = Lanes::first(tile.lanes);
      frontier.state.sets = Frontier::first_free_set;
    }
    self.wait();
    const Index end = seeds.starts(tile.first_job + tile.lanes);
    for (Index i = seeds.starts(tile.first_job) + self.rank(); i < end; i += self.size()) {
      const Seed seed = seeds.items(i);
      if (seed.row == no_index) continue;
      const Index lane = seed.job - tile.first_job;
      Lanes one;
      for (Index w = 0; w < tile_words; ++w)
        one.words[w] = w == lane / word_bits ? bit_of(lane) : 0;
      arrive(seed.row, one);
    }
  }

  KOKKOS_FUNCTION void arrive(Index row, const Lanes& lanes) const {
    const Index page = frontier.page_for(self, row);
    if (frontier.add_lanes(self, frontier.cell(page, row), no_index, lanes)) {
      frontier.make_dirty(self, page, row / word_bits, bit_of(row));
    }
  }

  /// Visits the dirty inner rows until there are none, or the scratch has run out. A step stays
  /// within the first dirty level, so there is no edge between its rows.
  template <class Steps>
  KOKKOS_FUNCTION void run(Steps& steps) const {
    self.wait();
    const Index blocks = terrain.graph.inner_rows() / word_bits;
    Index level = 0;
    for (Index block = frontier.agenda.next(0); block < blocks && frontier.state.shortage == 0;
         block = frontier.agenda.next(block)) {
      const Word dirty = frontier.pages[frontier.directory[block]].dirty;
      level = level_of(block * word_bits + lowest_bit(dirty), level);
      steps.take(block, terrain.level_starts(level + 1));
    }
    self.wait();
  }

  /// Settles whether a row is held.
  KOKKOS_FUNCTION Change visit(Index page, Index row) const {
    const Cell cell = frontier.cell(page, row);
    const bool owns_set = cell.set != no_index && (cell.set & Frontier::owned) != 0;
    const Index set = owns_set ? cell.set ^ Frontier::owned : cell.set;
    const bool is_held = cell.holders > 0 ||
                         (owns_set && frontier.sets[set].holds(frontier.sets[Frontier::all_lanes]));
    Word& held = frontier.pages[page].held;
    if (is_held == ((self.load(held) & bit_of(row)) != 0))
      return {row, is_held ? no_index : set, 0};

    const Index hold = is_held ? 1 : ~Index{0};
    is_held ? self.set_bits(held, bit_of(row)) : self.keep_bits(held, ~bit_of(row));
    const Tally tally = terrain.tally_of(row);
    self.add(frontier.state.held.vertices, hold * tally.vertices);
    if (tally.sinks > 0) self.add(frontier.state.held.sinks, hold * tally.sinks);
    return {row, is_held ? no_index : set, hold};
  }

  /// Tells the row `news.row`, which is on `page`, of a change in one of its predecessors.
  KOKKOS_FUNCTION void tell(Index page, const Change& news) const {
    Cell& cell = frontier.cell(page, news.row);
    bool is_dirty = false;
    if (news.hold != 0) is_dirty = self.add(cell.holders, news.hold) == (news.hold == 1 ? 0 : 1);
    if (news.set != no_index && (frontier.pages[page].pinned & bit_of(news.row)) == 0) {
      is_dirty |= frontier.add_lanes(self, cell, news.set, frontier.sets[news.set]);
    }
    if (is_dirty) frontier.make_dirty(self, page, news.row / word_bits, bit_of(news.row));
  }

  /// Marks every `step`th member of a row that is newly reached, from the `first`.
  KOKKOS_FUNCTION void mark_members(const Change& change, Index first, Index step) const {
    if (change.set == no_index && change.hold != 1) return;
    const DeviceRow<Index> members = terrain.marked.in(change.row);
    for (Index i = first; i < members.size(); i += step)
      frontier.marks.insert(self, members.first[i]);
  }

  const Worker& self;
  const Frontier& frontier;
  const Terrain& terrain;

 private:
  /// Searches from the `level` of an earlier row, in steps that grow and then shrink.
  KOKKOS_FUNCTION Index level_of(Index row, Index level) const {
    const auto reaches = [&](std::uint64_t next) {
      return next < terrain.level_starts.size() && terrain.level_starts(next) <= row;
    };
    std::uint64_t step = 1;
    for (; reaches(level + step); step *= 2) level += Index(step);
    while ((step /= 2) > 0) level += reaches(level + step) ? Index(step) : 0;
    return level;
  }
};

}  // namespace sluice
