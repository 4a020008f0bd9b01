#pragma once

#include <cstdint>
#include <functional>

namespace sluice {

/// What a search for summaries holds, or has room for.
struct SearchSizes {
  /// A first guess, typical of program graphs. A search that needs more grows.
  static SearchSizes typical(std::uint64_t gates, std::uint64_t returns) {
    return {2 * gates + 4 * returns + 64, returns + 64, returns / 8 + 64, 64};
  }

  /// With this much room, apart from the graph.
  double bytes() const;
  /// While the table of facts moves for the first time, as it does in many programs.
  double bytes_if_grown() const {
    return SearchSizes{3 * facts, blocks, junctions, from_ghosts}.bytes();
  }

  /// The most that a search could claim which starts with this room, and finds about as much as
  /// `used`. What it finds, and when its table fills, vary a little with the threads' timing.
  double most_bytes_for(const SearchSizes& used) const;

  std::uint64_t facts = 0, blocks = 0, junctions = 0, from_ghosts = 0;
};

/// Told the bytes that a step is about to hold; throws if there is no memory for them.
using Claim = std::function<void(double bytes)>;

}  // namespace sluice
