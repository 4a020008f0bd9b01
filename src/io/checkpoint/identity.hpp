#pragma once

#include <filesystem>
#include <string>

#include "sluice/result.hpp"

namespace sluice::checkpoint {

/// Lines of `NAME VALUE`: the format's version, and all that decides a job's result.
std::string identity_of(const ResultHeader& header, bool sets);

/// Throws, naming the first difference, unless the identity `found` in `file` is the `wanted` one.
void check_identity(const std::filesystem::path& file, const std::string& found,
                    const std::string& wanted);

}  // namespace sluice::checkpoint
