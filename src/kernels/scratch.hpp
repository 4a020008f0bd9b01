// The workers' arrays. frontier.hpp says what they mean.
#pragma once

#include "kernels/batch_plan.hpp"
#include "kernels/team.hpp"

namespace sluice {

/// What some rows hold the answers of.
struct Tally {
  Index vertices, sinks;
};

/// The state of a block of 64 rows, with a bit for each.
struct Page {
  Word dirty;   ///< to be visited
  Word seen;    ///< visited in this tile
  Word held;    ///< reached by all the tile's queries
  Word pinned;  ///< held whatever the tile; see Sweeper
  Index block;
};

struct Cell {
  Index holders;  ///< the held rows that lead here, and a pin
  Index set;      ///< of the lanes that have arrived, or `no_index`
};

/// What a visit to a row has to pass on.
struct Change {
  KOKKOS_FUNCTION bool is_news() const { return set != no_index || hold != 0; }

  Index row;
  Index set;   ///< or `no_index`
  Index hold;  ///< to add to the holders: 1, 0 or -1
};

/// A member that is marked, with the set of its row.
struct Reached {
  Index member, set;
};

/// Fills whole cache lines, so that no two workers share one.
struct alignas(64) WorkerState {
  enum Shortage : Word { of_pages = 1, of_sets = 2 };

  Word shortage;
  std::uint64_t visits;
  Tally held;
  Index taken_pages, open_pages, sets;
  Index listed_rows, wide_rows;  ///< in a team's present step
  Index shared;                  ///< a number that one thread of a team tells the others
};

struct Scratch {
  /// The blocks from which a team takes rows in one step.
  static constexpr Index blocks_per_step = 256;
  /// The members that are put in order at once.
  static constexpr Index window = 4096;

  Scratch() = default;
  /// With nothing reached.
  Scratch(std::size_t workers, const ScratchSizes& sizes);

  /// Forgets all that is held or marked.
  void clear() const;

  DeviceArray<WorkerState> states;
  PerWorker<Index> directory, free_pages, open_pages;
  PerWorker<Word> agenda, marks;
  PerWorker<Page> pages;
  PerWorker<Cell> cells;
  PerWorker<Lanes> sets;
  PerWorker<Tally> tallies;
  PerWorker<Reached> reached;
  PerWorker<Index> listed_rows;  ///< only for teams
  PerWorker<Change> wide_rows;   ///< likewise
  std::uint64_t members = 0;
};

}  // namespace sluice
