#pragma once

#include <vector>

#include "verify/network.hpp"
#include "verify/path_table.hpp"

namespace sluice::verify {

/// A matched call, with a shortest path inside.
struct Summary {
  Hop hop;
  Index end;
  std::uint64_t length;
};

struct SameLevelPaths {
  /// From each callee's entry, which is their context.
  PathTable paths;
  /// By the vertex where they start.
  std::vector<std::vector<Summary>> summaries;
};

SameLevelPaths find_same_level_paths(const Network& network);

}  // namespace sluice::verify
