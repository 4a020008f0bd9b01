#pragma once

#include "frontend/analysis/flow_graph.hpp"

namespace sluice::frontend {

/// Adds the edges within an instance, and those of its calls.
void add_instance_flow(Instances& instances, Index instance, MemoryPlan& memory, FlowGraph& graph);

}  // namespace sluice::frontend
