// The grammars of docs/model.md taken at their word, in two ways that share nothing with the
// search.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/problem.hpp"

namespace sluice::test {

inline constexpr std::uint64_t no_path = std::uint64_t{1} << 60;
using Lengths = std::vector<std::vector<std::uint64_t>>;

/// The edge as a path of this direction sees it.
TestEdge oriented(TestEdge edge, bool backward);

/// Whether the labels form a word of the matching's grammar, by an explicit call stack.
bool parses(const std::vector<TestEdge>& path, Matching matching);

/// The least length of an allowed path between each two vertices, by (min, +) matrix products.
Lengths least_lengths(const Problem& problem);

}  // namespace sluice::test
