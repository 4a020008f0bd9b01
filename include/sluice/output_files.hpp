// Sluice writes a file under a temporary name and renames it when it is whole.
#pragma once

#include <filesystem>
#include <span>

namespace sluice {

/// An Error if `output` cannot be written, or is one of `inputs` under any name. Changes nothing.
void check_output(const std::filesystem::path& output,
                  std::span<const std::filesystem::path> inputs = {});

/// For programs that handle no signals themselves. SIGHUP, SIGINT and SIGTERM delete unfinished
/// files before they end the process, and a write past `ulimit -f` becomes an Error.
void protect_outputs_from_signals();

}  // namespace sluice
