// Spreadsheets, pandas and R keep a column of numbers as numbers, and may write them back in
// another way: 7 as 7.0 or 1e+05 for 100000, and a gap as NA. Names are bytes, so those are other
// names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sluice/graph.hpp"

namespace sluice::text {

/// A number, an address such as 0x401000, or the like. NaN is not.
bool looks_numeric(std::string_view name);

/// The digits of a whole number that `name` writes with a point or an exponent.
std::optional<std::string> plain_spelling(std::string_view name);

/// A sentence and a fix, for two spellings of one number among these `things`.
std::string describe_twins(std::string_view plain, std::string_view odd, std::string_view things);

/// Collective. On rank 0, a sentence and a fix if the vertices or the sites show signs of that.
std::optional<std::string> find_retyped_numbers(const Graph& graph);

}  // namespace sluice::text
