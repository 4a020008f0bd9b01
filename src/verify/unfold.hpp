#pragma once

#include <cstdint>
#include <vector>

#include "verify/path_search.hpp"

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

/// The arcs of an outline that `search` found, in order.
std::vector<ListedArc> unfold(const PathSearch& search, const Outline& outline,
                              const Folding& folding);

}  // namespace sluice::verify
