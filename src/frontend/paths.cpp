#include "frontend/paths.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <unistd.h>

#include "sluice/error.hpp"

namespace sluice::frontend {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code failure;
  const fs::path followed = fs::weakly_canonical(fs::absolute(path), failure);
  return failure ? fs::absolute(path).lexically_normal() : followed;
}

fs::path existing_file(const fs::path& path, const std::string& fix) {
  if (access(path.c_str(), R_OK) != 0) {
    throw Error(Fault::bad_input,
                fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)), fix);
  }
  if (fs::is_directory(path)) {
    throw Error(Fault::bad_input, fmt::format("{} is a folder", path.string()),
                "Name the C files in it, or its compile_commands.json.");
  }
  return resolved(path);
}

std::optional<fs::path> below(const fs::path& folder, const fs::path& file) {
  fs::path way = file.lexically_relative(folder);
  if (way.empty() || *way.begin() == "..") return std::nullopt;
  return way;
}

fs::path common_folder(std::span<const fs::path> files) {
  fs::path folder = files.empty() ? "/" : files.front().parent_path();
  for (const fs::path& file : files) {
    while (!below(folder, file)) folder = folder.parent_path();
  }
  return folder;
}

std::string for_message(const fs::path& file) {
  return below(fs::current_path(), file).value_or(file);
}

}  // namespace sluice::frontend
