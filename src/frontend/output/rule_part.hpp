// One rule's own copy of the value flow, so that the solver needs to know nothing of rules.
#pragma once

#include <vector>

#include "frontend/value_flow.hpp"

namespace sluice::frontend {

/// The edges that the rule's sources reach, whatever the calls and returns, without passing a cut.
/// A vertex with no label is merged into its neighbour wherever that changes no path's calls,
/// returns or jumps. Edges may repeat.
std::vector<ValueFlow::Edge> edges_of_rule(const ValueFlow& flow, const ValueFlow::Marks& marks);

}  // namespace sluice::frontend
