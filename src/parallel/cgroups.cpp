#include "parallel/cgroups.hpp"

#include <fstream>

namespace sluice {

namespace fs = std::filesystem;

std::vector<fs::path> find_cgroups(const std::string& controller, const fs::path& root) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 &&
        (',' + controllers + ',').find(',' + controller + ',') == std::string::npos)
      continue;
    fs::path group = root / "sys/fs/cgroup" / controllers;
    for (const fs::path& step : fs::path("." + path)) folders.push_back(group /= step);
  }
  return folders;
}

CpuQuota find_cpu_quota(const fs::path& root) {
  CpuQuota tightest;
  for (const fs::path& group : find_cgroups("cpu", root)) {
    double time = 0, period = 0;  // without a limit, the time is "max" or -1
    if (!(std::ifstream(group / "cpu.max") >> time >> period)) {
      std::ifstream(group / "cpu.cfs_quota_us") >> time;
      std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (time <= 0 || period <= 0) continue;
    if (tightest.cores == 0 || time / period < tightest.cores) tightest = {time / period, group};
  }
  return tightest;
}

}  // namespace sluice
