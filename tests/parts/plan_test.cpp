// The planner on seeded random sizes, from nothing to a trillion edges.
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <random>
#include <string>

#include <gmock/gmock.h>
#include <unistd.h>

#include "parallel/host_memory.hpp"
#include "plan/planner.hpp"
#include "sluice/error.hpp"

namespace sluice::test {
namespace {

struct Case {
  ProblemSizes problem;
  Machine machine;
  Resources wanted;
};

/// Spread evenly over the orders of magnitude, from 1 to `most`.
std::uint64_t up_to(std::mt19937_64& random, double most) {
  return static_cast<std::uint64_t>(std::pow(most, static_cast<double>(random() % 1001) / 1000));
}

Case random_case(std::mt19937_64& random) {
  Case c;
  ProblemSizes& p = c.problem;
  p.edges = up_to(random, 1e12);
  p.vertices = 1 + p.edges * 2 / up_to(random, 20);
  p.calls = p.edges / (2 + random() % 20);
  p.returns = p.edges / (2 + random() % 20);
  p.name_bytes = p.vertices * up_to(random, 200);
  p.is_imported = random() % 2 == 0;
  p.layers = 1 + random() % 2;
  p.needs_summaries = random() % 4 != 0;
  p.queries = random() % 4 == 0 ? 0 : up_to(random, static_cast<double>(p.vertices));
  p.channels = random() % 2 == 0 ? 0 : up_to(random, 1024);
  p.weighted = p.channels == 0 ? 0 : p.vertices / up_to(random, 100);
  p.chunk = up_to(random, 1e18);
  p.listings = random() % 3;
  p.watched = p.listings * p.vertices;
  p.exact_slices = random() % 2 == 0 ? 0 : p.channels * up_to(random, 17);

  c.machine.ranks = up_to(random, 64) << random() % 10;
  const bool gpu = random() % 2 == 0;
  c.machine.workers = gpu ? 2048 * up_to(random, 200) : up_to(random, 512);
  c.machine.host_memory = up_to(random, 1e6) << 24;
  c.machine.gpu_memory = gpu ? c.machine.host_memory : 0;
  c.wanted.schedule = static_cast<Schedule>(random() % 4);
  return c;
}

std::optional<Plan> try_plan(const Case& c, std::string* refusal = nullptr) {
  try {
    return make_plan(c.problem, c.machine, c.wanted);
  } catch (const Error& error) {
    EXPECT_EQ(error.fault(), Fault::out_of_resource);
    if (refusal != nullptr) *refusal = error.fix();
    return std::nullopt;
  }
}

void set_budget(Case& c, std::uint64_t bytes) {
  c.machine.host_memory = bytes;
  if (c.machine.has_gpu()) c.machine.gpu_memory = bytes;
}

/// The largest arrays, added up apart from the planner's model, and wider than it can wrap.
__uint128_t scratch_bytes(const Case& c, const Plan& plan) {
  const BatchPlan& batch = plan.batch;
  const __uint128_t tiles = batch.tiles;
  const ProblemSizes& p = c.problem;
  const std::uint64_t sum_bytes = p.exact_slices > 0 ? 32 * p.exact_slices : 16 * p.channels;
  return tiles * plan.shard.rows * 64 + __uint128_t{batch.records} * arrival_bytes +
         tiles * (batch.chunks_per_step + 1) * tile_lanes * sum_bytes +
         __uint128_t{batch.list_entries} * 4 + __uint128_t{plan.shard.row_edges} * 4;
}

TEST(Planner, KeepsToTheBudgetWithTheFewestShards) {
  std::mt19937_64 random(1);
  int planned = 0, sharded = 0, huge = 0;
  for (int i = 0; i < 4000; ++i) {
    Case c = random_case(random);
    const std::optional<Plan> plan = try_plan(c);
    if (!plan) continue;
    ++planned;
    sharded += plan->graph_shards > 1 ? 1 : 0;
    huge += c.problem.edges > 500'000'000'000 ? 1 : 0;
    ASSERT_LE(plan->memory.budget(), c.machine.host_memory);
    ASSERT_TRUE(scratch_bytes(c, *plan) <= plan->memory.budget());
    ASSERT_EQ(c.machine.ranks % plan->graph_shards, 0);
    ASSERT_LT(std::max(plan->shard.rows, plan->shard.row_edges), no_index);
    ASSERT_GE(plan->shard.vertices * plan->graph_shards, c.problem.vertices);

    const BatchPlan& batch = plan->batch;
    ASSERT_GE(std::min({batch.tiles, batch.links_per_step, batch.wave_queries}), 1);
    ASSERT_EQ(batch.chunks_per_step > 0, c.problem.weighted > 0);
    ASSERT_EQ(batch.list_entries > 0, c.problem.listings > 0);
    ASSERT_GE(batch.records, batch.links_per_step * plan->graph_shards * batch.tiles);
    ASSERT_TRUE(c.wanted.schedule == Schedule::automatic || c.wanted.schedule == batch.schedule);
    for (int fewer = 1; std::uint64_t(fewer) < plan->graph_shards; ++fewer) {
      c.wanted.graph_shards = fewer;
      ASSERT_FALSE(c.machine.ranks % fewer == 0 && try_plan(c));
    }
  }
  EXPECT_GT(planned, 2000);
  EXPECT_GT(sharded, 200);
  EXPECT_GT(huge, 3);
}

TEST(Planner, NamesTheLeastBudgetThatWouldDo) {
  std::mt19937_64 random(2);
  int named = 0;
  for (int i = 0; i < 1000; ++i) {
    Case c = random_case(random);
    set_budget(c, 1);
    std::string fix;
    ASSERT_FALSE(try_plan(c, &fix));
    if (!fix.starts_with("Give --memory ")) continue;
    ++named;
    const std::uint64_t mebibytes = std::stoull(fix.substr(fix.find_first_of("123456789")));
    set_budget(c, mebibytes << 20);
    ASSERT_TRUE(try_plan(c));
    set_budget(c, (mebibytes - 1) << 20);
    ASSERT_FALSE(try_plan(c));
  }
  EXPECT_GT(named, 800);
}

TEST(Planner, SizesAtTheEndOf64BitsAreRefusedNotWrapped) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  Case c{{most, most, most / 2, most / 2, most, true, 2, true, most}, {1 << 20, 64, most, 0}, {}};
  EXPECT_FALSE(try_plan(c));
}

TEST(Planner, LevelLaunchesCoverEveryLevelWithinCudasLimits) {
  std::mt19937_64 random(3);
  int split = 0;
  for (int i = 0; i < 2000; ++i) {
    const Case c = random_case(random);
    const std::optional<Plan> plan = try_plan(c);
    if (!plan || !c.machine.has_gpu()) continue;
    ASSERT_LE(plan->batch.team_size, 1024);
    ASSERT_EQ(plan->batch.team_size % 32, 0);
    std::vector<Index> starts{0};
    for (int level = 0; level < 40; ++level)
      starts.push_back(starts.back() + Index(up_to(random, 1e8)));

    const std::uint64_t tiles = 1 + random() % plan->batch.tiles;
    Index next = 0;
    for (const auto [first, last, teams] : plan_level_launches(plan->batch, starts, tiles)) {
      ASSERT_EQ(first, std::exchange(next, last));
      ASSERT_TRUE(teams == 1 || last == first + 1);
      ASSERT_LE(teams * tiles, 65535);  // the shortest side of a grid
      split += teams > 1 ? 1 : 0;
    }
    ASSERT_EQ(next, 40);
  }
  EXPECT_GT(split, 100);
}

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
