#pragma once

#include <cstdint>
#include <vector>

#include "generate/layout.hpp"
#include "generate/module_edges.hpp"

namespace sluice {

/// Exactly `layout.edges_of(module)` distinct edges, which no other module has.
std::vector<NumberedEdge> generate_module(const Layout& layout, std::uint64_t seed,
                                          std::uint64_t module);

}  // namespace sluice
