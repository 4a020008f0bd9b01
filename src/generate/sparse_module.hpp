#pragma once

#include <cstdint>
#include <vector>

#include "generate/module_edges.hpp"
#include "generate/sparse_layout.hpp"

namespace sluice {

/// Exactly `layout.edges_of(module)` distinct edges, which no other module has.
std::vector<NumberedEdge> generate_module(const SparseLayout& layout, std::uint64_t seed,
                                          std::uint64_t module);

}  // namespace sluice
