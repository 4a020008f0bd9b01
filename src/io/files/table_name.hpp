#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <string>

namespace sluice {

inline constexpr std::array table_suffixes{"", ".gz", ".bz2", ".xz", ".zst"};

/// Soufflé reads the first kind of table and writes the second.
inline constexpr std::array table_kinds{".facts", ".csv"};

/// Whether a file in a folder of IFDS tables is named as one of that kind, be its name known or
/// not. Hidden files are not, as editors and macOS leave them beside the real ones.
inline bool is_named_as_table(const std::filesystem::path& file, const char* kind) {
  std::string name = file.filename().string();
  std::transform(name.begin(), name.end(), name.begin(),
                 [](unsigned char byte) { return static_cast<char>(std::tolower(byte)); });
  return !name.starts_with('.') &&
         std::ranges::any_of(table_suffixes, [&](const std::string& suffix) {
           return name.ends_with(kind + suffix);
         });
}

}  // namespace sluice
