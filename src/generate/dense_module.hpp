#pragma once

#include <cstdint>
#include <vector>

#include "generate/dense_layout.hpp"
#include "generate/module_edges.hpp"

namespace sluice {

/// Exactly `layout.edges_of(module)` distinct edges, which no other module has.
std::vector<NumberedEdge> generate_module(const DenseLayout& layout, std::uint64_t seed,
                                          std::uint64_t module);

}  // namespace sluice
