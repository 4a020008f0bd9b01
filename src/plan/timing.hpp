#pragma once

#include <cstdint>
#include <vector>

#include "plan/sizes.hpp"
#include "sluice/solver.hpp"

namespace sluice {

/// The phases of a solve, under their names in the run record, with the times that they are
/// expected to take. It knows only sizes, and not what the queries reach.
std::vector<Phase> expect_times(const ProblemSizes& problem, const Machine& machine,
                                std::uint64_t graph_shards);

}  // namespace sluice
