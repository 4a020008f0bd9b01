#pragma once

#include <string_view>

#include "model/name_table.hpp"

namespace sluice::text {

/// Collective. Up to three names that `typed` may be a slip for: those that the fewest edits reach,
/// in vertex order. Every rank gives the same `typed` and gets the same answer.
Names nearest_names(const NameTable& names, std::string_view typed);

}  // namespace sluice::text
