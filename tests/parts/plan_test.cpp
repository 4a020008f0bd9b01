// The planner on seeded random sizes, from nothing to a trillion edges.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "plan/planner.hpp"
#include "plan/timing.hpp"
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
  p.can_rise = random() % 2 == 0;
  p.needs_summaries = random() % 4 != 0;
  p.queries = random() % 4 == 0 ? 0 : up_to(random, static_cast<double>(p.vertices));
  p.channels = random() % 2 == 0 ? 0 : up_to(random, 1024);
  p.weighted = p.channels == 0 ? 0 : p.vertices / up_to(random, 100);
  p.chunk = up_to(random, 1e18);
  p.listings = random() % 3;
  p.watched = p.listings * p.vertices;
  p.further_seeds = random() % 2 == 0 ? 0 : up_to(random, 1e7);
  p.method = random() % 2 == 0 ? Sum::double_double : Sum::exact;
  p.slices = p.channels * (p.method == Sum::exact ? up_to(random, 17) : 1);

  c.machine.ranks = up_to(random, 64) << random() % 10;
  const bool gpu = random() % 2 == 0;
  c.machine.threads = gpu ? 2048 * up_to(random, 200) : up_to(random, 512);
  const std::uint64_t bytes = up_to(random, 1e6) << 24;
  c.machine.present = c.machine.budget = {bytes, gpu ? bytes : 0};
  c.wanted.schedule = static_cast<Schedule>(random() % 4);
  return c;
}

Planner planner_of(const Case& c) { return {c.problem, c.machine, c.wanted}; }

/// Plans for shards that turn out as they were expected to.
std::optional<Plan> try_plan(const Case& c, std::string* fix = nullptr) {
  try {
    const Planner planner = planner_of(c);
    const std::uint64_t shards = planner.choose_shards();
    return planner.make_plan(shards, planner.typical_shard(shards), planner.typical_shard(shards));
  } catch (const Error& error) {
    EXPECT_EQ(error.fault(), Fault::out_of_resource);
    if (fix != nullptr) *fix = error.fix();
    return std::nullopt;
  }
}

void set_budget(Case& c, std::uint64_t bytes) {
  c.machine.budget = {bytes, c.machine.has_gpu() ? bytes : 0};
}

/// The number after `flag` in a fix, or 0 if it has no such flag with a number.
std::uint64_t number_after(const std::string& flag, const std::string& fix) {
  const std::size_t at = fix.find(flag + ' ');
  return at == std::string::npos ? 0 : std::stoull(fix.substr(at + flag.size()));
}

/// Some arrays that every sweep holds, added up apart from the planner's model, and wider than it
/// can wrap.
__uint128_t certain_bytes(const Case& c, const Plan& plan) {
  const BatchPlan& batch = plan.batch;
  const __uint128_t indices =
      __uint128_t{plan.shard.rows} + plan.shard.row_edges + batch.list_entries;
  return sizeof(Index) * indices +
         sizeof(Lanes) * (__uint128_t{batch.workers} * batch.scratch.sets + batch.arrivals) +
         sizeof(double) * __uint128_t{c.problem.weighted / plan.graph_shards} * c.problem.channels;
}

/// Calls `check(case, plan)` for each of 4,000 cases that has a plan.
template <class Check>
void for_each_plan(std::uint64_t seed, Check check) {
  std::mt19937_64 random(seed);
  int planned = 0, sharded = 0, huge = 0;
  for (int i = 0; i < 4000 && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Case c = random_case(random);
    const std::optional<Plan> plan = try_plan(c);
    if (!plan) continue;
    ++planned;
    sharded += plan->graph_shards > 1 ? 1 : 0;
    huge += c.problem.edges > 500'000'000'000 ? 1 : 0;
    check(c, *plan);
  }
  EXPECT_GT(planned, 2000);
  EXPECT_GT(sharded, 200);
  EXPECT_GT(huge, 3);
}

TEST(Planner, KeepsToTheBudgetWithTheFastestGrid) {
  for_each_plan(1, [](Case c, const Plan& plan) {
    ASSERT_LE(plan.memory.budget(), c.machine.budget.host);
    ASSERT_TRUE(certain_bytes(c, plan) <= plan.memory.budget());
    ASSERT_EQ(c.machine.ranks % plan.graph_shards, 0);
    ASSERT_LT(std::max(plan.shard.rows, plan.shard.row_edges), no_index);
    ASSERT_GE(plan.shard.vertices * plan.graph_shards, c.problem.vertices);
    const auto seconds = [&](std::uint64_t shards) {
      double total = 0;
      for (const Phase& phase : expect_times(c.problem, c.machine, shards)) total += phase.seconds;
      return total;
    };
    for (std::uint64_t other = 1; other <= c.machine.ranks; ++other) {
      if (c.machine.ranks % other != 0 || seconds(other) >= seconds(plan.graph_shards)) continue;
      c.wanted.graph_shards = static_cast<int>(other);
      ASSERT_FALSE(try_plan(c));
    }
  });
}

// On this graph's sizes, both choices were measured to be over twice as fast as the other.
TEST(Planner, CutsALargeGraphOnlyForRanksThatCannotShareIt) {
  Case c;
  c.problem = {4'400'000, 5'600'000, 140'000, 140'000, 40'000'000, true};
  c.problem.needs_summaries = c.problem.can_rise = true;
  c.problem.queries = 65'536;
  c.machine.ranks = 16;
  c.machine.present = c.machine.budget = {std::uint64_t{1} << 34, 0};
  EXPECT_GT(planner_of(c).choose_shards(), 1);
  c.machine.neighbours = 16;
  EXPECT_EQ(planner_of(c).choose_shards(), 1);
}

TEST(Planner, GivesShapesThatTheKernelsCanRun) {
  for_each_plan(2, [](const Case& c, const Plan& plan) {
    const BatchPlan& batch = plan.batch;
    ASSERT_NE(batch.schedule, Schedule::automatic);
    ASSERT_TRUE(c.wanted.schedule == Schedule::automatic || c.wanted.schedule == batch.schedule);
    ASSERT_GE(std::min({batch.workers, batch.team_size, batch.tiles_per_turn, batch.chunks_per_step,
                        batch.wave_queries}),
              1);
    ASSERT_GE(batch.tiles, batch.workers);
    ASSERT_EQ(batch.list_entries > 0, c.problem.listings > 0);
    ASSERT_TRUE(plan.graph_shards == 1 || batch.arrivals >= plan.graph_shards);
    ASSERT_TRUE(batch.team_size == 1 || batch.scratch.for_teams);
    ASSERT_LE(batch.workers * batch.team_size, c.machine.threads);
    if (!c.machine.has_gpu()) return;
    ASSERT_LE(batch.team_size, 1024);
    ASSERT_EQ(batch.team_size % 32, 0);
  });
}

// A solve that has begun must not then run out of memory.
TEST(Planner, LeavesRoomForOneWorkersScratchToGrowToAnyTile) {
  for_each_plan(3, [](const Case& c, const Plan& plan) {
    const BatchPlan& batch = plan.batch;
    const double budget = double(batch.scratch_budget) + 1;  // it is rounded to whole bytes
    ASSERT_LE(double(batch.workers) * scratch_bytes(batch.scratch), budget);
    ASSERT_LE(scratch_bytes(largest_scratch(batch)), budget);
    ASSERT_TRUE(batch.scratch_budget + __uint128_t{sizeof(Index)} * plan.shard.row_edges <=
                c.machine.budget.host);
  });
}

TEST(Planner, UsesEveryThreadOfACpuThatHasMemoryToSpare) {
  for_each_plan(4, [](Case c, const Plan& plan) {
    if (c.machine.has_gpu()) return;
    c.problem.queries = 0;
    c.wanted.graph_shards = static_cast<int>(plan.graph_shards);
    set_budget(c, std::uint64_t{1} << 60);
    const BatchPlan batch = try_plan(c).value_or(Plan()).batch;
    ASSERT_EQ(batch.workers * batch.team_size, c.machine.threads);
  });
}

TEST(Planner, NamesTheLeastBudgetThatWouldDo) {
  std::mt19937_64 random(5);
  int named = 0;
  for (int i = 0; i < 1000; ++i) {
    SCOPED_TRACE(i);
    Case c = random_case(random);
    set_budget(c, 1);
    std::string fix;
    ASSERT_FALSE(try_plan(c, &fix));
    if (!fix.starts_with("Give --memory ")) continue;
    ++named;
    const std::uint64_t mebibytes = number_after("--memory", fix);
    c.wanted.graph_shards = static_cast<int>(number_after("M --graph-shards", fix));
    set_budget(c, mebibytes << 20);
    ASSERT_TRUE(try_plan(c));
    set_budget(c, (mebibytes - 1) << 20);
    ASSERT_FALSE(try_plan(c));
  }
  EXPECT_GT(named, 800);
}

TEST(Planner, NamesABudgetForTheWorstThatAnotherRunMightMeet) {
  Case c{{1000, 2000, 100, 100}, {1, 4, {1, 0}, {1, 0}}, {}};
  c.problem.needs_summaries = true;
  const ShardSizes measured = planner_of(c).typical_shard(1);
  ShardSizes at_worst = measured;
  at_worst.search_bytes = std::uint64_t{1} << 32;
  try {
    planner_of(c).make_plan(1, measured, at_worst);
    FAIL() << "one byte was enough";
  } catch (const Error& error) {
    set_budget(c, number_after("--memory", error.fix()) << 20);
  }
  EXPECT_GT(c.machine.budget.host, at_worst.search_bytes);
  EXPECT_NO_THROW(planner_of(c).make_plan(1, at_worst, at_worst));
}

// A budget is refused only once the shard is measured, so that the figure in the fix is enough.
TEST(Planner, RefusesEarlyOnlyWhatTheMachineCannotHold) {
  Case c{{1'000'000, 2'000'000}, {1, 4, {1, 0}, {1, 0}}, {}};
  const ShardSizes shard = planner_of(c).typical_shard(1);
  c.machine.present.host = planner_of(c).least_memory(1, shard).budget();
  EXPECT_NO_THROW(planner_of(c).check_present_memory(1, shard));
  --c.machine.present.host;
  EXPECT_THROW(planner_of(c).check_present_memory(1, shard), Error);
}

TEST(Planner, SizesAtTheEndOf64BitsAreRefusedNotWrapped) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  const Case c{{most, most, most / 2, most / 2, most, true, most, true, true, most},
               {1 << 20, 64, {most, 0}, {most, 0}},
               {}};
  EXPECT_FALSE(try_plan(c));
}

}  // namespace
}  // namespace sluice::test
