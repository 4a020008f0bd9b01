#include "parallel/host_memory.hpp"

#include <filesystem>
#include <fstream>
#include <string>

#include <gtest/gtest.h>
#include <unistd.h>

namespace sluice::test {
namespace {

TEST(HostMemory, IsTheLowestLimitAboveTheProcess) {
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
  remove_all(root);
}

}  // namespace
}  // namespace sluice::test
