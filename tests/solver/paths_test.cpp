// Small programs whose answers are worked out by reading them.
#include <gtest/gtest.h>

#include "harness/world.hpp"
#include "solver/plain_solver.hpp"

namespace sluice::test {
namespace {

using Vertices = std::vector<VertexId>;
using enum Matching;

TestEdge call(VertexId from, VertexId to, std::uint64_t site) {
  return {from, to, EdgeKind::call, site};
}
TestEdge ret(VertexId from, VertexId to, std::uint64_t site) {
  return {from, to, EdgeKind::ret, site};
}

/// Holds the plain solver to the same answers.
void expect_reach(Problem problem, Matching matching, const std::vector<Vertices>& expected) {
  problem.analysis.matching = matching;
  problem.analysis.sets = true;
  const Result plain = solve_plainly(problem);
  for (std::size_t query = 0; query < expected.size(); ++query) {
    EXPECT_EQ(Vertices(plain.sets.of(query).begin(), plain.sets.of(query).end()), expected[query]);
  }
  for (const Variant& layout : every_layout()) expect_same_answers(solve(problem, layout), plain);
}

// 4 = f(0); 5 = f(1); f has the parameter 2 and the result 3.
Problem two_callers() {
  return {6, {call(0, 2, 1), call(1, 2, 2), {2, 3}, ret(3, 4, 1), ret(3, 5, 2)}, {{0}, {1}, {2}}};
}

TEST(Paths, TwoCallersEnterOneCalleeAtOnce) {
  expect_reach(two_callers(), partially_balanced, {{0, 2, 3, 4}, {1, 2, 3, 5}, {2, 3, 4, 5}});
  expect_reach(two_callers(), realizable, {{0, 2, 3, 4}, {1, 2, 3, 5}, {2, 3}});
  expect_reach(two_callers(), same_level, {{0, 4}, {1, 5}, {2, 3}});
  expect_reach(two_callers(), any, {{0, 2, 3, 4, 5}, {1, 2, 3, 4, 5}, {2, 3, 4, 5}});
}

TEST(Paths, BackwardIsTheConverse) {
  Problem problem = two_callers();
  problem.analysis.backward = true;
  problem.queries = {{4}, {3}};
  expect_reach(problem, partially_balanced, {{0, 2, 3, 4}, {0, 1, 2, 3}});
  expect_reach(problem, realizable, {{0, 2, 3, 4}, {2, 3}});
}

TEST(Paths, ABarrierCutsSummariesAndIsNotEvenItsOwnSeed) {
  Problem problem = two_callers();
  problem.analysis.barriers = {3};
  problem.queries = {{0}, {3}, {3, 4}};
  expect_reach(problem, partially_balanced, {{0, 2}, {}, {4}});
}

TEST(Paths, OneFunctionAppliedTwice) {
  // 4 = f(3 = f(0)), and an unrelated 6 = f(5).
  const Problem problem{7,
                        {call(0, 1, 1),
                         {1, 2},
                         ret(2, 3, 1),
                         call(3, 1, 2),
                         ret(2, 4, 2),
                         call(5, 1, 3),
                         ret(2, 6, 3)},
                        {{0}, {3}}};
  expect_reach(problem, same_level, {{0, 3, 4}, {3, 4}});
  expect_reach(problem, partially_balanced, {{0, 1, 2, 3, 4}, {1, 2, 3, 4}});
}

TEST(Paths, ACalleeThatNeverReturns) {
  const Problem problem{5, {call(0, 1, 1), {1, 2}, {2, 1}, ret(3, 4, 1)}, {{0}}};
  expect_reach(problem, partially_balanced, {{0, 1, 2}});
  expect_reach(problem, same_level, {{0}});
}

TEST(Paths, MutualRecursionReturnsOnlyThroughItsBaseCase) {
  // 5 = f(0). f, from 1 to 2, calls g; g, from 3 to 4, calls f.
  Problem problem{
      6,
      {call(0, 1, 1), ret(2, 5, 1), call(1, 3, 2), ret(4, 2, 2), call(3, 1, 3), ret(2, 4, 3)},
      {{0}}};
  expect_reach(problem, partially_balanced, {{0, 1, 3}});
  problem.edges.push_back({3, 4});
  expect_reach(problem, partially_balanced, {{0, 1, 2, 3, 4, 5}});
  expect_reach(problem, same_level, {{0, 5}});
}

TEST(Paths, FiftyNestedWrappers) {
  // Wrapper d has the parameter d and the result 101 - d; 102 calls the first one too.
  Problem problem{104, {{50, 51}, call(102, 1, 0), ret(100, 103, 0)}, {{0}, {102}}};
  for (VertexId depth = 1; depth <= 50; ++depth) {
    problem.edges.push_back(call(depth - 1, depth, depth));
    problem.edges.push_back(ret(101 - depth, 102 - depth, depth));
  }
  expect_reach(problem, same_level, {{0, 101}, {102, 103}});
}

TEST(Paths, AJumpForgetsTheStack) {
  const Problem problem{
      5, {call(0, 1, 1), {1, 2, EdgeKind::jump}, ret(2, 3, 2), ret(1, 4, 2)}, {{0}}};
  expect_reach(problem, partially_balanced, {{0, 1, 2, 3}});
  expect_reach(problem, realizable, {{0, 1, 2, 3}});
  expect_reach(problem, same_level, {{0}});
}

}  // namespace
}  // namespace sluice::test
