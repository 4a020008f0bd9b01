// The limits that Linux's control groups set on this process, in either version.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sluice {

/// The folders of this process's group for `controller`, and of all its ancestors, outermost first.
/// A limit may be on any of them: SLURM puts it on the job, above the step and the task. Tests give
/// another `root`.
std::vector<std::filesystem::path> find_cgroups(const std::string& controller,
                                                const std::filesystem::path& root = "/");

struct CpuQuota {
  double cores = 0;             ///< 0 if there is no limit
  std::filesystem::path group;  ///< whose processes share it
};

/// The tightest one.
CpuQuota find_cpu_quota(const std::filesystem::path& root = "/");

}  // namespace sluice
