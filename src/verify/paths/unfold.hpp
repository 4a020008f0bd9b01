#pragma once

#include <cstdint>
#include <vector>

#include "sluice/witness.hpp"
#include "verify/paths/path_table.hpp"
#include "verify/paths/search_graph.hpp"

namespace sluice::verify {

struct ListedArc {
  Arc arc;
  std::uint64_t folded = 0;  ///< arcs left out after this one
  std::uint64_t depth = 0;
};

/// Which matched calls to list without their inside.
struct Folding {
  /// Those whose inside was listed before. This alone loses no arc, and leaves polynomially many.
  bool repeats = true;
  /// The first that would make the list longer than this, and all that follow it.
  std::uint64_t max_arcs = uncountable;
};

/// The arcs of one of the `paths`, in order.
std::vector<ListedArc> unfold(const SearchGraph& graph, const PathTable& paths, Index path,
                              const Folding& folding);

}  // namespace sluice::verify
