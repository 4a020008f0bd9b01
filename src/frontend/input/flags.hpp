// Which of a build's compiler flags reach Clang.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::frontend {

using Words = std::vector<std::string>;

/// Splits at blanks, and honours quotes and backslashes.
Words split_command(std::string_view command);

/// Replaces each @FILE by the words in that file. Here and below, `folder` is where relative paths
/// start.
Words expand_response_files(const Words& words, const std::filesystem::path& folder);

/// Of a command that was meant for any compiler, the flags that decide what the source means.
Words flags_of_command(const Words& command, const std::filesystem::path& folder);

/// Of flags that were meant for Clang, all but those that write files or disguise paths.
Words flags_of_user(const Words& flags, const std::filesystem::path& folder);

}  // namespace sluice::frontend
