#pragma once

#include "frontend/input/units.hpp"

namespace sluice::frontend {

/// The C files of a compile_commands.json, of which there must be one.
std::vector<Unit> read_database(const std::filesystem::path& file, const Listener& listener);

}  // namespace sluice::frontend
