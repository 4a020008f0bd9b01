// The conversions of printf's and scanf's formats.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace sluice::frontend {

enum class Conversion { text, letter, number, new_text, quoted };

/// One for each argument that the format takes. No value if it has a conversion that the C library
/// does not.
std::optional<std::vector<Conversion>> printed_conversions(std::string_view format);
std::optional<std::vector<Conversion>> scanned_conversions(std::string_view format);
/// As sqlite3_mprintf reads it. `%q` and `%w` are `quoted` only between the quotes that they
/// escape, or alone.
std::optional<std::vector<Conversion>> sqlite_conversions(std::string_view format);

}  // namespace sluice::frontend
