#include "parallel/host_memory.hpp"

#include <filesystem>
#include <fstream>
#include <string>

#include <gtest/gtest.h>
#include <unistd.h>

#include "parallel/cgroups.hpp"

namespace sluice::test {
namespace {

TEST(ControlGroups, GiveTheLowestLimitsAboveTheProcess) {
  const auto root =
      std::filesystem::path(testing::TempDir()) / ("cgroup-" + std::to_string(getpid()));
  const auto write = [&](const std::string& file, const std::string& text) {
    create_directories((root / file).parent_path());
    std::ofstream(root / file) << text << '\n';
  };
  const std::uint64_t unlimited = host_memory(root);
  write("proc/self/cgroup", "0::/job/step/task");
  write("sys/fs/cgroup/job/step/task/memory.max", "max");
  EXPECT_EQ(host_memory(root), unlimited);
  write("sys/fs/cgroup/job/memory.max", "5000");
  EXPECT_EQ(host_memory(root), 5000);

  write("proc/self/cgroup", "7:cpu,cpuacct:/job\n4:memory:/slurm/job");
  write("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "7000");
  EXPECT_EQ(host_memory(root), 7000);

  EXPECT_EQ(find_cpu_quota(root).cores, 0);
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
  write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "250000");
  write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000");
  EXPECT_EQ(find_cpu_quota(root).cores, 2.5);
  write("proc/self/cgroup", "0::/job/step/task");
  write("sys/fs/cgroup/job/cpu.max", "150000 100000");
  write("sys/fs/cgroup/job/step/cpu.max", "400000 100000");
  write("sys/fs/cgroup/job/step/task/cpu.max", "max 100000");
  EXPECT_EQ(find_cpu_quota(root).cores, 1.5);
  remove_all(root);
}

}  // namespace
}  // namespace sluice::test
