// How a team takes a step of a sweep: it lists the step's dirty rows, and its threads share them.
#pragma once

#include "kernels/sweep.hpp"

namespace sluice {

struct TeamSteps {
  /// Visits dirty rows from `first_block` on, and before the row `end`.
  KOKKOS_FUNCTION void take(Index first_block, Index end) const {
    WorkerState& state = frontier.state;
    if (self.rank() == 0) state.listed_rows = 0;
    self.wait();
    if (self.rank() == 0) state.wide_rows = 0;
    list_dirty_rows(first_block, end);
    self.wait();
    for (Index i = self.rank(), count = state.listed_rows; i < count; i += self.size()) {
      const Index row = listed_rows[i];
      const Change change = sweep.visit(self.load(frontier.directory[row / word_bits]), row);
      if (terrain.graph.successors.row(row).size() + terrain.marked.in(row).size() >
          widest_own_row) {
        wide_rows[self.add(state.wide_rows, 1)] = change;
      } else {
        pass_on(change, 0, 1);
      }
    }
    self.wait();
    const Index wide = state.wide_rows;
    if (wide == 0) return;
    // Threads form as many groups as there are such rows, but none smaller than a warp.
    const Index most_groups = self.size() < 32 ? 1 : self.size() / 32;
    const Index groups = wide < most_groups ? wide : most_groups, threads = self.size() / groups;
    for (Index i = self.rank() / threads; i < wide && self.rank() < groups * threads; i += groups) {
      pass_on(wide_rows[i], self.rank() % threads, threads);
    }
    self.wait();
  }

  const Sweep<Team>& sweep;
  OwnArray<Index> listed_rows;
  OwnArray<Change> wide_rows;
  const Team& self = sweep.self;
  const Frontier& frontier = sweep.frontier;
  const Terrain& terrain = sweep.terrain;

 private:
  /// Rows with more successors and members than this are shared by many threads.
  static constexpr Index widest_own_row = 24;

  /// Takes every `step`th successor and member of the row, from the `first`.
  KOKKOS_FUNCTION void pass_on(const Change& change, Index first, Index step) const {
    if (!change.is_news()) return;
    const DeviceRow<Index> successors = terrain.graph.successors.row(change.row);
    for (Index i = first; i < successors.size(); i += step) {
      const Index row = successors.first[i];
      sweep.tell(frontier.page_for(self, row), {row, change.set, change.hold});
    }
    sweep.mark_members(change, first, step);
  }

  /// Moves the dirty rows before `end` of a step's blocks to the list.
  KOKKOS_FUNCTION void list_dirty_rows(Index first_block, Index end) const {
    for (Index i = self.rank(); i < Scratch::blocks_per_step; i += self.size()) {
      const Index block = first_block + i;
      if (std::uint64_t{block} * word_bits >= end) return;
      const Index page = frontier.directory[block];
      if (page == no_index) continue;
      const Word rows = frontier.take_dirty(self, page, block, end);
      if (rows == 0) continue;
      Index at = self.add(frontier.state.listed_rows, count_bits(rows));
      for (Word left = rows; left != 0; left &= left - 1)
        listed_rows[at++] = block * word_bits + lowest_bit(left);
    }
  }
};

}  // namespace sluice
