// The Solver as a library: what every rank gets back, and how misuse is refused.
#include <cmath>
#include <limits>

#include <gmock/gmock.h>

#include "engine/engine.hpp"
#include "harness/world.hpp"
#include "sluice/error.hpp"
#include "solver/plain_solver.hpp"

namespace sluice::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Problem weighted_chain(std::vector<double> weights, SumOptions sum = {}) {
  Problem problem{3, {{0, 1}, {1, 2}}, {{0}}};
  problem.analysis.weights = {{"w"}, {0, 1, 2}, std::move(weights)};
  problem.analysis.sum = sum;
  return problem;
}

SolveReport report_of(const Problem& problem) {
  Result result;
  return Solver(build_graph(problem), share_analysis(problem))
      .solve(share_queries(problem), result);
}

void expect_refusal(const Problem& problem, const char* words) {
  EXPECT_THAT([&] { report_of(problem); }, ThrowsMessage<Error>(HasSubstr(words)));
}

TEST(Library, DoubleDoubleKeepsWhatAPlainSumLoses) {
  EXPECT_EQ(report_of(weighted_chain({1e16, 1, -1e16})).totals, std::vector{1.0});
  EXPECT_EQ(report_of(weighted_chain({1e16, 1, -1e16}, {Sum::fast})).totals, std::vector{0.0});
}

TEST(Library, AZeroSumIsPositive) {
  for (const Sum method : {Sum::fast, Sum::kahan, Sum::double_double, Sum::exact}) {
    EXPECT_FALSE(std::signbit(report_of(weighted_chain({-0.0, -0.0, -0.0}, {method})).totals[0]));
  }
}

TEST(Library, EveryRankGetsTheTotals) {
  std::mt19937_64 random(3);
  Problem problem = random_program(random, 20);
  add_random_analysis(random, problem, 301);
  EXPECT_EQ(report_of(problem).totals, solve_plainly(problem).header.totals);
}

TEST(Library, AnOverflowNamesItsQueryOrTheTotal) {
  Problem problem = weighted_chain({0, 1e308, 1e308});
  problem.queries = {{2}, {2}, {1}, {0}};
  expect_refusal(problem, R"(the score of query "q2" in channel "w")");
  problem.queries = {{2}, {2}};
  expect_refusal(problem, R"(the total in channel "w")");
}

TEST(Library, BadArgumentsAreRefusedOnEveryRank) {
  expect_refusal(weighted_chain({1, 2, std::numeric_limits<double>::infinity()}),
                 "a weight is inf");
  expect_refusal(weighted_chain({1, 2, 3}, {Sum::kahan, 0}), "chunk");
  expect_refusal({3, {}, {{0}, {3}}}, "no vertex 3");
  expect_refusal({3, {}, {}}, "no queries");
  Problem twice = weighted_chain({1, 2, 3});
  twice.analysis.weights.vertices = {2, 1, 2};
  expect_refusal(twice, R"(vertex "2" is weighted twice)");
}

TEST(Library, ASolverServesAgainAfterItsSinkFails) {
  struct FullDisk : ResultSink {
    void begin(const ResultHeader&) override {}
    void append_names(NameColumn, const Names&) override {}
    void append_scores(std::span<const double>) override {}
    void append_integers(IntegerColumn column, std::span<const std::uint64_t>) override {
      if (column == IntegerColumn::hit_sinks) throw Error(Fault::out_of_resource, "full", "Empty.");
    }
    void end() override {}
  };
  std::mt19937_64 random(4);
  Problem problem = random_program(random, 20);
  add_random_analysis(random, problem, 100);
  problem.analysis.sinks = problem.analysis.weights.vertices;
  for (const Variant& layout : every_layout()) {
    Solver solver(build_graph(problem), share_analysis(problem), layout.resources);
    FullDisk full;
    // In many runs, so that the other ranks are about to sweep again when the sink fails.
    const auto in_runs = [&] {
      const Engine engine =
          make_engine(build_graph(problem), share_analysis(problem), layout.resources,
                      {.adjust_plan = [](BatchPlan& plan) { plan.list_entries = 20; }});
      sluice::solve(engine, share_queries(problem), full);
    };
    EXPECT_THAT([&] { world().together(in_runs); }, ThrowsMessage<Error>("full\nFix: Empty."));
    EXPECT_THAT([&] { solver.solve(share_queries(problem), full); },
                ThrowsMessage<Error>("full\nFix: Empty."));
    Result result;
    const auto fail = [](double) { throw std::bad_alloc(); };  // in the midst of the sweeps
    EXPECT_THAT([&] { solver.solve(share_queries(problem), result, fail); },
                ThrowsMessage<Error>(HasSubstr("out of memory")));
    solver.solve(share_queries(problem), result);
    expect_same_answers(result, solve_plainly(problem));
  }
}

TEST(Library, ProgressRisesToOne) {
  std::mt19937_64 random(5);
  Problem problem = random_program(random, 60);
  add_random_analysis(random, problem, 5000);
  std::vector<double> seen;
  Result result;
  Solver(build_graph(problem), share_analysis(problem))
      .solve(share_queries(problem), result, [&](double done) { seen.push_back(done); });
  if (!world().is_root()) {
    EXPECT_TRUE(seen.empty());
    return;
  }
  // The other ranks of a crew may take all the tiles.
  ASSERT_GE(seen.size(), world().size() == 1 ? 3 : 2);
  EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
  EXPECT_EQ(seen.back(), 1);
}

}  // namespace
}  // namespace sluice::test
