#include "parallel/host_memory.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include <malloc.h>
#include <unistd.h>

#include "parallel/cgroups.hpp"

namespace sluice {

std::uint64_t host_memory(const std::filesystem::path& root) {
  auto least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const std::filesystem::path& group : find_cgroups("memory", root)) {
    for (const char* const name : {"memory.max", "memory.limit_in_bytes"}) {
      std::ifstream file(group / name);
      if (std::uint64_t limit = 0; file >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

void return_freed_memory() { malloc_trim(0); }

}  // namespace sluice
