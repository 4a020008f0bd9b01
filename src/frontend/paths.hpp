// Paths here are absolute and have their links followed, unless a comment says otherwise.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace sluice::frontend {

/// Any path, of a file that need not exist, in that form.
std::filesystem::path resolved(const std::filesystem::path& path);

/// The same for a file that must be readable; if it is not, an Error with `fix`.
std::filesystem::path existing_file(const std::filesystem::path& path, const std::string& fix);

/// The way from `folder` down to `file`, if there is one.
std::optional<std::filesystem::path> below(const std::filesystem::path& folder,
                                           const std::filesystem::path& file);

/// The deepest folder that has all of `files` below it.
std::filesystem::path common_folder(std::span<const std::filesystem::path> files);

/// Relative, if it is below the working directory.
std::string for_message(const std::filesystem::path& file);

}  // namespace sluice::frontend
