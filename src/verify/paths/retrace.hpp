// Works out a path from the lengths that a search has left. Its last hop is one whose parts add up
// to its length, and docs/explain.md says which of those wins. A path is longer than each of its
// parts, so the parts of all its rivals were final before it was taken.
#pragma once

#include <optional>

#include "verify/paths/last_hops.hpp"
#include "verify/paths/path_table.hpp"

namespace sluice::verify {

class Retracer {
 public:
  /// Both outlive it, and `search` takes no more paths.
  Retracer(const PathSearch& search, PathTable& table)
      : search_(search), last_hops_(search), table_(table) {}

  /// Adds a path of the search to the table, with the parts that this lacks, and returns its index.
  Index add(Path path);

 private:
  /// No value for an empty path.
  std::optional<LastHop> choose_last_hop(Path path);
  bool adds_up(const LastHop& hop, const LengthTable::Known& whole) const;
  bool wins_tie(const LastHop& hop, const LastHop& rival) const;
  /// Its parts are in the table.
  ChosenPath join(const LastHop& hop) const;

  const PathSearch& search_;
  LastHops last_hops_;
  PathTable& table_;
  PathMap indices_;
};

}  // namespace sluice::verify
