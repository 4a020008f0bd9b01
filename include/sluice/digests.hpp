// The digests by which a result's InputDigests know its inputs. Each function is collective, and
// its value is valid on rank 0.
#pragma once

#include <span>
#include <string>

#include "sluice/graph.hpp"
#include "sluice/queries.hpp"

namespace sluice {

std::string sha256_of(const Graph& graph);
std::string sha256_of(const Graph& graph, const Queries& queries);
/// Of sinks or barriers.
std::string sha256_of(const Graph& graph, std::span<const VertexId> vertices);

}  // namespace sluice
