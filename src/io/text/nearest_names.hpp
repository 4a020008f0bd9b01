#pragma once

#include <string_view>

#include "model/name_table.hpp"
#include "sluice/error.hpp"

namespace sluice::text {

/// Collective. Up to three names that `typed` may be a slip for: those that the fewest edits reach,
/// in vertex order. Every rank gives the same `typed` and gets the same answer.
Names nearest_names(const NameTable& names, std::string_view typed);

/// Names the fault and suggests `nearest`. `other_way_out` continues the fix.
Error unknown_vertex(std::string_view typed, const Names& nearest,
                     std::string_view other_way_out = {});

}  // namespace sluice::text
