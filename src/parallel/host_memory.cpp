#include "parallel/host_memory.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include <malloc.h>
#include <unistd.h>

namespace sluice {

std::uint64_t host_memory(const std::filesystem::path& root) {
  auto least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && controllers != "memory") continue;
    // A limit may be on any ancestor: SLURM puts it on the job, above the step and the task.
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    for (const std::filesystem::path& step : std::filesystem::path("." + path)) {
      group /= step;
      std::ifstream file(group / (is_version_2 ? "memory.max" : "memory.limit_in_bytes"));
      if (std::uint64_t limit = 0; file >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

void return_freed_memory() { malloc_trim(0); }

}  // namespace sluice
