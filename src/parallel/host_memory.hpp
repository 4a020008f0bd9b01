#pragma once

#include <cstdint>
#include <filesystem>

namespace sluice {

/// The machine's memory, or the lowest limit of the cgroups that hold this process. `root` is for
/// tests.
std::uint64_t host_memory(const std::filesystem::path& root = "/");

/// Hands freed memory back to the system. The allocator would keep small blocks, which the large
/// arrays of the next phase cannot use.
void return_freed_memory();

}  // namespace sluice
