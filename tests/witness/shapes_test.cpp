#include <algorithm>
#include <set>
#include <utility>

#include <gmock/gmock.h>

#include "harness/world.hpp"
#include "sluice/error.hpp"
#include "sluice/witness.hpp"
#include "solver/problem.hpp"

namespace sluice::test {
namespace {

using testing::ElementsAre;
using enum EdgeKind;

std::vector<std::uint64_t> column(const Witness& witness, std::uint64_t WitnessEdge::*field) {
  std::vector<std::uint64_t> values;
  for (const WitnessEdge& edge : witness.edges) values.push_back(edge.*field);
  return values;
}

/// Procedure p runs from 3p to 3p + 2, and calls the next one twice.
Problem doubling_calls(std::uint64_t levels) {
  Problem problem{3 * levels + 3, {{3 * levels, 3 * levels + 2}}};
  for (VertexId entry = 0; entry < 3 * levels; entry += 3) {
    for (const VertexId at : {entry, entry + 1}) {
      problem.edges.push_back({at, entry + 3, call, at});
      problem.edges.push_back({entry + 5, at + 1, ret, at});
    }
  }
  return problem;
}

TEST(Witness, TiesAreBrokenFromTheEnd) {
  WitnessFinder finder(build_graph({6, {{0, 1}, {1, 4}, {4, 5}, {0, 2}, {2, 3}, {3, 5}}}));
  if (!world().is_root()) return;
  EXPECT_THAT(column(finder.find(0, 5).value(), &WitnessEdge::to), ElementsAre(2, 3, 5));
}

TEST(Witness, APathWithNoOpenCallWinsATie) {
  WitnessFinder finder(build_graph({4, {{0, 1, call}, {1, 3}, {0, 2}, {2, 3}}}));
  if (!world().is_root()) return;
  EXPECT_THAT(column(finder.find(0, 3).value(), &WitnessEdge::to), ElementsAre(2, 3));
}

TEST(Witness, DepthLeavesRoomForUnmatchedReturnsAndRestartsAtAJump) {
  WitnessFinder finder(
      build_graph({7, {{0, 1}, {1, 2, ret}, {2, 3, call}, {3, 4}, {4, 5, jump}, {5, 6}}}));
  if (!world().is_root()) return;
  EXPECT_THAT(column(finder.find(0, 6).value(), &WitnessEdge::depth),
              ElementsAre(1, 0, 0, 1, 0, 0));
}

TEST(Witness, FoldsOnlyPastTheLimit) {
  constexpr std::uint64_t length = 5 * 8 - 4;
  WitnessFinder finder(build_graph(doubling_calls(3)), {.matching = Matching::same_level});
  if (!world().is_root()) return;
  EXPECT_EQ(finder.find(0, 2, length).value().edges.size(), length);
  for (std::uint64_t limit = 0; limit < length; ++limit) {
    const Witness witness = finder.find(0, 2, limit).value();
    EXPECT_LE(witness.edges.size(), std::max<std::uint64_t>(limit, 4));
    std::uint64_t total = 0;
    for (const WitnessEdge& edge : witness.edges) total += 1 + edge.folded;
    EXPECT_EQ(total, length);
  }
}

TEST(Witness, ExponentialLengthsAreExactUntilTheySaturate) {
  for (const auto& [levels, length] :
       {std::pair{61U, (std::uint64_t{5} << 61) - 4}, {62, uncountable}, {300, uncountable}}) {
    const Problem problem = doubling_calls(levels);
    WitnessFinder finder(build_graph(problem), {.matching = Matching::same_level});
    if (!world().is_root()) continue;
    const Witness witness = finder.find(0, 2).value();
    EXPECT_EQ(witness.length, length);
    std::set<std::pair<VertexId, VertexId>> shown;
    for (const WitnessEdge& edge : witness.edges) shown.emplace(edge.from, edge.to);
    EXPECT_EQ(shown.size(), problem.edges.size());
    EXPECT_EQ(witness.edges.size(), problem.edges.size());
  }
}

// The edge that closes the cycle would win each tie, since a lap adds nothing to such a length.
TEST(Witness, AnUncountablePathDoesNotGoRoundACycle) {
  Problem problem = doubling_calls(70);
  const VertexId first = problem.vertices, second = first + 1, last = first + 2;
  problem.vertices += 3;
  problem.edges.insert(problem.edges.end(),
                       {{2, last}, {last, second}, {second, first}, {first, second}});
  WitnessFinder finder(build_graph(problem), {.matching = Matching::same_level});
  if (!world().is_root()) return;
  const std::vector<VertexId> reached = column(finder.find(0, first, 0).value(), &WitnessEdge::to);
  EXPECT_THAT(reached, ElementsAre(3, 1, 3, 2, last, second, first));
}

// Trying each call of the site with each of its returns would take ten billion steps.
TEST(Witness, CrossesASiteWithAHundredThousandCallees) {
  Problem problem{100'002};
  for (VertexId callee = 2; callee < problem.vertices; ++callee) {
    problem.edges.insert(problem.edges.end(), {{0, callee, call}, {callee, 1, ret}});
  }
  WitnessFinder finder(build_graph(problem), {.matching = Matching::same_level});
  if (!world().is_root()) return;
  EXPECT_THAT(column(finder.find(0, 1).value(), &WitnessEdge::to), ElementsAre(2, 1));
  EXPECT_EQ(finder.chop(0, 1).edges.size(), problem.edges.size());
}

TEST(Witness, CrossesAChainOfAMillionVertices) {
  Problem problem{1'000'000};
  for (VertexId vertex = 1; vertex < problem.vertices; ++vertex) {
    problem.edges.push_back({vertex - 1, vertex});
  }
  WitnessFinder finder(build_graph(problem));
  if (!world().is_root()) return;
  EXPECT_EQ(finder.find(0, problem.vertices - 1).value().edges.size(), problem.edges.size());
}

TEST(Witness, UnfoldsCallsNestedAHundredThousandDeep) {
  constexpr std::uint64_t depth = 100'000, last = 2 * depth + 1;
  Problem problem{last + 1, {{depth, depth + 1}}};
  for (VertexId level = 0; level < depth; ++level) {
    problem.edges.push_back({level, level + 1, call, level});
    problem.edges.push_back({last - level - 1, last - level, ret, level});
  }
  WitnessFinder finder(build_graph(problem));
  if (!world().is_root()) return;
  const Witness witness = finder.find(0, last).value();
  ASSERT_EQ(witness.edges.size(), last);
  EXPECT_EQ(witness.edges[depth].depth, depth);
}

// All the entries reach all the others, so their same-level paths would not fit in memory.
TEST(Witness, LooksOnlyNearItsEnds) {
  constexpr VertexId functions = 200'000, global = 3 * functions;
  Problem problem{global + 1};
  for (VertexId caller = 0; caller < global; caller += 3) {
    problem.edges.insert(problem.edges.end(), {{caller, caller + 1, call, caller},
                                               {caller + 1, caller + 2, ret, caller},
                                               {caller + 1, global},
                                               {global, caller + 1}});
  }
  WitnessFinder finder(build_graph(problem));
  if (!world().is_root()) return;
  EXPECT_EQ(finder.find(0, 1).value().length, 1);
  EXPECT_EQ(finder.find(0, 4).value().length, 3);
  EXPECT_EQ(finder.chop(0, 2).vertices.size(), functions + 3);
}

TEST(Witness, RefusesUnknownIdsAndOtherRanks) {
  WitnessFinder finder(build_graph({2, {{0, 1}}}));
  EXPECT_THROW(finder.find(0, world().is_root() ? 2 : 1), Error);
  EXPECT_THROW(WitnessFinder(build_graph({2}), {.barriers = {2}}), Error);
}

}  // namespace
}  // namespace sluice::test
