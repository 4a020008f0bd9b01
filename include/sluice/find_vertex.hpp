#pragma once

#include <string_view>

#include "sluice/graph.hpp"

namespace sluice {

/// Collective, with the same name on every rank. The vertex that a person typed, or else an Error
/// that starts with `where` and suggests the nearest names.
VertexId find_vertex(const Graph& graph, std::string_view name, std::string_view where);

}  // namespace sluice
