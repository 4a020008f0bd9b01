#pragma once

#include <optional>
#include <string_view>

namespace sluice::text {

/// The nearest double, whatever the locale. It is infinite on overflow, and "nan" and "inf" pass.
std::optional<double> parse_number(std::string_view field);

/// Whether the field would be a number but for its commas, like 1,5 or 1.234,5 or 1,234.5.
bool is_number_with_comma(std::string_view field);

}  // namespace sluice::text
