// Seeded random problems against the plain solver, in every mode, direction and layout.
#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/world.hpp"
#include "sluice/spelling.hpp"
#include "solver/plain_solver.hpp"

namespace sluice::test {
namespace {

void check_every_mode(Problem problem) {
  for (const Matching matching :
       {Matching::partially_balanced, Matching::realizable, Matching::same_level, Matching::any}) {
    for (const bool backward : {false, true}) {
      problem.analysis.matching = matching;
      problem.analysis.backward = backward;
      const Result expected = world().is_root() ? solve_plainly(problem) : Result();
      for (const Resources& layout : every_layout()) {
        SCOPED_TRACE(fmt::format("{}, backward {}, {}, {} graph shards", spell(matching), backward,
                                 spell(layout.schedule), layout.graph_shards));
        expect_same_answers(solve(problem, layout), expected);
      }
    }
  }
}

TEST(RandomProblems, Tangles) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Problem problem = random_tangle(random, 1 + seed * seed / 6);
    add_random_analysis(random, problem, 1 + random() % 70);
    check_every_mode(problem);
  }
}

TEST(RandomProblems, ProgramsWithSeveralTilesOfQueries) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Problem problem = random_program(random, 20 + 35 * seed);
    add_random_analysis(random, problem, 513 + 700 * seed);
    check_every_mode(problem);
  }
}

// Every entry reaches most vertices and every site has many calls, so both tables have to grow.
TEST(RandomProblems, DenseSummaries) {
  std::mt19937_64 random(1);
  Problem problem{900};
  for (std::uint64_t i = 0; i < 2400; ++i) {
    const EdgeKind kind = i % 4 == 0 ? EdgeKind::call : i % 4 == 1 ? EdgeKind::ret : EdgeKind::flow;
    problem.edges.push_back({random() % 900, random() % 900, kind, random() % 12});
  }
  add_random_analysis(random, problem, 100);
  problem.analysis.matching = Matching::same_level;
  const Result expected = solve_plainly(problem);
  for (const Resources& layout : every_layout()) {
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

TEST(RandomProblems, FastSumsAreExactOnSmallIntegers) {
  std::mt19937_64 random(9);
  Problem problem = random_program(random, 30);
  add_random_analysis(random, problem, 700);
  for (double& weight : problem.analysis.weights.values) {
    weight = static_cast<double>(random() % 2001) - 1000;
  }
  const Result expected = solve_plainly(problem);
  problem.analysis.sum.method = Sum::fast;
  for (const Resources& layout : every_layout()) {
    expect_same_answers(solve(problem, layout), expected);
  }
}

}  // namespace
}  // namespace sluice::test
