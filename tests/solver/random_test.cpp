// Seeded random problems against the plain solver, in every mode, direction and layout.
#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/engine.hpp"
#include "harness/world.hpp"
#include "reduce/reference.hpp"
#include "sluice/spelling.hpp"
#include "solver/plain_solver.hpp"

namespace sluice::test {
namespace {

/// Goes round the variants, `count` in each mode and direction.
void check_every_mode(Problem problem, int count) {
  static const std::vector<Variant> variants = every_variant();
  static std::size_t turn = 0;
  for (const Matching matching :
       {Matching::partially_balanced, Matching::realizable, Matching::same_level, Matching::any}) {
    for (const bool backward : {false, true}) {
      problem.analysis.matching = matching;
      problem.analysis.backward = backward;
      const Result expected = world().is_root() ? solve_plainly(problem) : Result();
      for (int i = 0; i < count; ++i) {
        const Variant& variant = variants[turn++ % variants.size()];
        SCOPED_TRACE(fmt::format("{}, backward {}, {}", spell(matching), backward, variant.name));
        expect_same_answers(solve(problem, variant), expected);
      }
    }
  }
  ++turn;  // so that modes and variants do not keep in step
}

TEST(RandomProblems, Tangles) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Problem problem = random_tangle(random, 1 + seed * seed / 6);
    add_random_analysis(random, problem, 1 + random() % 70);
    check_every_mode(problem, 3);
  }
}

TEST(RandomProblems, ProgramsWithSeveralTilesOfQueries) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Problem problem = random_program(random, 20 + 35 * seed);
    add_random_analysis(random, problem, 513 + 700 * seed);
    check_every_mode(problem, 2);
  }
}

// Most queries end in one large recursive group, so whole tiles have hubs in common.
Problem with_hubs() {
  std::mt19937_64 random(11);
  Problem problem = random_program(random, 100);
  for (int i = 0; i < 700; ++i) problem.edges.push_back({random() % 1000, random() % 1000});
  add_random_analysis(random, problem, 1100);
  problem.analysis.sets = false;
  return problem;
}

TEST(RandomProblems, HubsInEveryVariant) {
  Problem problem = with_hubs();
  problem.analysis.sinks = {1, 10, 100, 500, 501, 777};
  const Result expected = solve_plainly(problem);
  for (const Variant& variant : every_variant()) {
    SCOPED_TRACE(variant.name);
    expect_same_answers(solve(problem, variant), expected);
  }
}

// Rows above the cycles are sent with each tile, and those below stay held across shards.
TEST(RandomProblems, LongPathsAboveAndBelowCyclesInEveryVariant) {
  std::mt19937_64 random(5);
  Problem problem{1000};
  for (VertexId from = 0; from + 1 < problem.vertices; ++from) {
    const VertexId stride = random() % 8 == 0 ? 400 : 3;
    for (int i = 0; i < 2; ++i) {
      problem.edges.push_back({from, std::min(from + 1 + random() % stride, problem.vertices - 1)});
    }
    if (from > 250 && from < 500 && random() % 50 == 0) problem.edges.push_back({from, from - 200});
  }
  add_random_analysis(random, problem, 0);
  problem.analysis.barriers.clear();
  problem.analysis.sets = false;
  problem.analysis.sinks = {3, 450, 700, 800, 999};
  for (VertexId query = 0; query < 2600; ++query) {
    problem.queries.push_back({query % problem.vertices, 700 + random() % 300});
  }
  const Result expected = world().is_root() ? solve_plainly(problem) : Result();
  for (const Variant& variant : every_variant()) {
    SCOPED_TRACE(variant.name);
    expect_same_answers(solve(problem, variant), expected);
  }
}

TEST(RandomProblems, MessagesInPieces) {
  const Problem problem = with_hubs();
  const std::size_t usual = std::exchange(max_message_bytes, 1000);
  const Result result = solve(problem, {"all shards", {.graph_shards = world().size()}});
  max_message_bytes = usual;
  expect_same_answers(result, solve_plainly(problem));
}

TEST(RandomProblems, OneSetLongerThanTheBuffer) {
  Problem problem = with_hubs();
  problem.queries.resize(12);
  problem.analysis.sets = true;
  const Result expected = solve_plainly(problem);
  EXPECT_GT(*std::max_element(expected.reached.begin(), expected.reached.end()), 300);
  for (const Variant& variant : every_variant()) {
    if (variant.name.ends_with("tiny buffers"))
      expect_same_answers(solve(problem, variant), expected);
  }
}

TEST(RandomProblems, EachShortcutSavesWork) {
  Problem problem = with_hubs();
  problem.analysis = {};
  problem.queries.clear();
  for (VertexId copy = 0; copy < 4000; ++copy)
    problem.queries.push_back({copy % 1000, copy / 2000});
  const auto work = [&](const Tuning& tuning) {
    return together(world(), [&] {
      Result result;
      const Engine engine = make_engine(build_graph(problem), {}, {}, tuning);
      return sum_over(world(), sluice::solve(engine, share_queries(problem), result).work);
    });
  };
  const std::uint64_t with_all = work({});
  EXPECT_LT(with_all, work({.merge_equal_queries = false}));
  EXPECT_LT(with_all, work({.group_similar_queries = false}));
}

// Threads find summaries in a different order on each rank, yet ranks must number their jobs alike.
TEST(RandomProblems, RanksAgreeOnALargeProgram) {
  std::mt19937_64 random(13);
  Problem problem = random_program(random, 2000);
  for (VertexId seed = 0; seed < problem.vertices; ++seed) problem.queries.push_back({seed});
  problem.analysis.matching = Matching::same_level;
  const Result shared = solve(problem);
  const Result whole = solve(problem, {"one query shard", {.graph_shards = world().size()}});
  expect_same_answers(shared, whole);
}

TEST(RandomProblems, DenseSummaries) {
  std::mt19937_64 random(1);
  Problem problem = random_thicket(random);
  add_random_analysis(random, problem, 100);
  problem.analysis.matching = Matching::same_level;
  const Result expected = solve_plainly(problem);
  for (const Variant& layout : every_layout()) {
    expect_same_answers(solve(problem, layout), expected);
  }
}

TEST(RandomProblems, AQueryHasTheSameAnswerAloneAsInABatch) {
  std::mt19937_64 random(7);
  Problem problem = random_program(random, 40);
  add_random_analysis(random, problem, 1500);
  Solver solver(build_graph(problem), share_analysis(problem));
  Result batch;
  solver.solve(share_queries(problem), batch);

  for (std::size_t query = 0; query < problem.queries.size(); query += 97) {
    Result alone;
    solver.solve(share_queries({problem.vertices, {}, {problem.queries[query]}}), alone);
    if (!world().is_root()) continue;
    EXPECT_TRUE(std::ranges::equal(alone.sets.of(0), batch.sets.of(query)));
    EXPECT_TRUE(std::ranges::equal(alone.hits.of(0), batch.hits.of(query)));
    EXPECT_TRUE(std::ranges::equal(alone.scores, std::span(batch.scores).subspan(2 * query, 2)));
  }
}

// Without this, equal bits would prove nothing about the order of the sums.
TEST(RandomProblems, TheirWeightsMakeTheOrderMatter) {
  std::mt19937_64 random(7);
  Problem problem = random_program(random, 40);
  add_random_analysis(random, problem, 300);
  for (const Sum method : {Sum::kahan, Sum::double_double}) {
    problem.analysis.sum = {method, 7};
    const Result first = solve_plainly(problem);
    problem.analysis.sum = {method, 8};
    EXPECT_NE(first.scores, solve_plainly(problem).scores);
  }
}

TEST(RandomProblems, ExactSumsInEveryVariantAndChunk) {
  Problem problem = with_hubs();
  problem.queries.resize(600);
  problem.analysis.sinks.reset();
  problem.analysis.sum.method = Sum::exact;

  // Channels of many slices, of one, of two, of subnormals, and of nothing but zeros.
  std::mt19937_64 random(4);
  Weights& weights = problem.analysis.weights;
  const std::size_t count = weights.vertices.size();
  const std::array channels{hard_terms(random, count, -1074, 1000), hard_terms(random, count, 0, 0),
                            hard_terms(random, count, -100, 100),
                            hard_terms(random, count, -1074, -1030), std::vector(count, -0.0)};
  weights.channels = {"a", "b", "c", "d", "e"};
  weights.values.clear();
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::vector<double>& channel : channels) weights.values.push_back(channel[i]);
  }

  const Result expected = world().is_root() ? solve_plainly(problem) : Result();
  for (const Variant& variant : every_variant()) {
    problem.analysis.sum.chunk = 50 + random() % 900;
    SCOPED_TRACE(variant.name);
    expect_same_answers(solve(problem, variant), expected);
  }
}

TEST(RandomProblems, FastSumsAreExactOnSmallIntegers) {
  std::mt19937_64 random(9);
  Problem problem = random_program(random, 30);
  add_random_analysis(random, problem, 700);
  for (double& weight : problem.analysis.weights.values) {
    weight = static_cast<double>(random() % 2001) - 1000;
  }
  const Result expected = solve_plainly(problem);
  problem.analysis.sum.method = Sum::fast;
  for (const Variant& layout : every_layout()) {
    expect_same_answers(solve(problem, layout), expected);
  }
}

}  // namespace
}  // namespace sluice::test
