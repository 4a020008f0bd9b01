#pragma once

#include "model/procedures.hpp"
#include "sluice/graph.hpp"

namespace sluice {

/// Adds the vertices and edges of this rank's procedures, which have at most one entry each.
void explode(const Procedures& procedures, GraphBuilder& builder);

}  // namespace sluice
