#pragma once

#include "baseline/graph.hpp"

namespace baseline {

/// The distinct edges that stand for a call, a same-level path and a return at the call's site.
std::vector<Edge> find_summaries(const Graph& graph);

}  // namespace baseline
