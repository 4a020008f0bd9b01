#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>

namespace sluice {

/// Whether a file in a folder of IFDS tables is taken for one, be its name known or not. Hidden
/// files are not, as editors and macOS leave them beside the real ones.
inline bool is_named_as_table(const std::filesystem::path& file) {
  std::string name = file.filename().string();
  std::transform(name.begin(), name.end(), name.begin(),
                 [](unsigned char byte) { return static_cast<char>(std::tolower(byte)); });
  return !name.starts_with('.') && (name.ends_with(".facts") || name.ends_with(".facts.gz"));
}

}  // namespace sluice
