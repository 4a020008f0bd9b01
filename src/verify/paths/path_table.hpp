// The paths that a search has chosen. They share their parts, so even one of exponential length
// takes little room.
#pragma once

#include <cstdint>
#include <vector>

#include "verify/paths/path.hpp"

namespace sluice::verify {

/// One arc, or a matched call: an arc into a callee, a same-level path there, and an arc back.
struct Hop {
  Index arc = no_index;
  Index inside = no_index;  ///< a path
  Index arc_back = no_index;

  bool is_matched_call() const { return inside != no_index; }
};

/// A shorter path and one more hop, or the empty path.
struct ChosenPath {
  Path start;  ///< the empty path that it begins with
  std::uint64_t arcs = 0, tolls = 0;
  std::uint32_t highest_toll = 0;
  Index before = no_index;
  Hop last{};
};

/// A path is known by its index.
using PathTable = std::vector<ChosenPath>;

}  // namespace sluice::verify
