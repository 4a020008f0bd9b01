// What a solve costs, in visits to rows. Each rank solves alone, and with one worker, since the
// tiles that each of several takes depend on timing.
#include <numeric>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "engine/engine.hpp"
#include "harness/world.hpp"
#include "solver/problem.hpp"

namespace sluice::test {
namespace {

/// Of a lone thread, which a team must match.
std::uint64_t work_of(const Problem& problem) {
  GraphBuilder builder;
  for (VertexId vertex = 0; vertex < problem.vertices; ++vertex)
    builder.add_vertex(std::to_string(vertex));
  for (const TestEdge& edge : problem.edges)
    builder.add_edge(std::to_string(edge.from), std::to_string(edge.to));
  const Graph graph = std::move(builder).build({});
  Queries queries;
  for (const std::vector<VertexId>& seeds : problem.queries)
    queries.add(std::to_string(queries.size()), seeds);

  const auto work = [&](Schedule schedule) {
    const Tuning one_worker{.adjust_plan = [](BatchPlan& plan) { plan.workers = 1; }};
    return together(graph.communicator(), [&] {
      Result result;
      return sluice::solve(make_engine(graph, problem.analysis, {.schedule = schedule}, one_worker),
                           queries, result)
          .work;
    });
  };
  const std::uint64_t alone = work(Schedule::batches);
  EXPECT_EQ(work(Schedule::work_graph), alone);
  return alone;
}

/// Adds new vertices, and returns the first.
VertexId add_chain(Problem& problem, VertexId length) {
  const VertexId first = problem.vertices;
  problem.vertices += length;
  for (VertexId link = first + 1; link < problem.vertices; ++link)
    problem.edges.push_back({link - 1, link});
  return first;
}

TEST(Work, FollowsWhatATileReachesAndNotTheGraphItsSinksOrItsWeights) {
  constexpr VertexId queries = 100, length = 7;
  Problem problem;
  for (VertexId query = 0; query < queries; ++query)
    problem.queries.push_back({add_chain(problem, length)});
  EXPECT_EQ(work_of(problem), queries * length);

  add_chain(problem, 20'000);
  problem.edges.push_back({problem.vertices - 1, 0});  // it leads to a seed, but none leads to it
  EXPECT_EQ(work_of(problem), queries * length);

  std::vector<VertexId> all(problem.vertices);
  std::iota(all.begin(), all.end(), 0);
  problem.analysis.weights = {{"risk"}, all, std::vector(all.size(), 1.0)};
  EXPECT_EQ(work_of(problem), queries * length);

  problem.analysis.sinks = all;
  EXPECT_EQ(work_of(problem), 2 * queries * length);  // a second sweep lists the hits
}

TEST(Work, ARowIsVisitedOnceHoweverManyPathsAndQueriesReachIt) {
  constexpr VertexId width = 50, layers = 20;
  Problem problem{width * layers};
  for (VertexId vertex = 0; vertex < width; ++vertex) problem.queries.push_back({vertex});
  for (VertexId vertex = width; vertex < problem.vertices; ++vertex) {
    problem.edges.push_back({vertex - width, vertex});
    problem.edges.push_back({(vertex / width - 1) * width + (vertex + 1) % width, vertex});
  }
  EXPECT_EQ(work_of(problem), problem.vertices);
}

TEST(Work, RowsThatAllQueriesReachAreNotVisitedAgainByTheNextTile) {
  constexpr VertexId tiles = 12, queries = tiles * tile_lanes, length = 5000;
  Problem problem{queries};
  const VertexId head = add_chain(problem, length);
  for (VertexId seed = 0; seed < queries; ++seed) {
    problem.queries.push_back({seed});
    problem.edges.push_back({seed, head});
  }
  // Each later tile looks only at the head, to learn that all its own queries arrive there too.
  EXPECT_EQ(work_of(problem), queries + length + tiles - 1);
}

// The paths through the diamonds are too many to count in any float.
TEST(Work, ChainsAreNotMixedUpAboveALongRunOfDiamonds) {
  constexpr VertexId diamonds = 2000, chains = 8, length = 4000;
  Problem problem{3 * diamonds + 1};
  for (VertexId top = 0; top < 3 * diamonds; top += 3) {
    for (const VertexId side : {top + 1, top + 2}) {
      problem.edges.push_back({top, side});
      problem.edges.push_back({side, top + 3});
    }
  }
  for (VertexId chain = 0; chain < chains; ++chain) {
    for (VertexId link = add_chain(problem, length); link < problem.vertices; ++link) {
      problem.edges.push_back({link, 0});
      problem.queries.push_back({link});
    }
  }
  // A row is visited for its own tile, when it comes to be held, and when it is let go.
  EXPECT_LT(work_of(problem), 4 * problem.vertices);
}

/// Each function calls the next and returns its value, and every vertex is a query.
Problem deep_calls(VertexId depth) {
  Problem problem{2 * depth + 2};
  const VertexId last = problem.vertices - 1;
  for (VertexId call = 0; call < depth; ++call) {
    problem.edges.push_back({call, call + 1, EdgeKind::call, call});
    problem.edges.push_back({last - call - 1, last - call, EdgeKind::ret, call});
  }
  problem.edges.push_back({depth, depth + 1});
  for (VertexId seed = 0; seed <= last; ++seed) problem.queries.push_back({seed});
  return problem;
}

// Unlike the others, this test runs on all the ranks.
TEST(Work, DeepCallsStayLinearOnGraphShards) {
  const auto work = [](VertexId depth, Matching matching) {
    Problem problem = deep_calls(depth);
    problem.analysis.matching = matching;
    const Resources shards{.graph_shards = world().size()};
    const Tuning one_worker{.adjust_plan = [](BatchPlan& plan) { plan.workers = 1; }};
    return together(world(), [&] {
      Result result;
      const Engine engine = make_engine(build_graph(problem), problem.analysis, shards, one_worker);
      return sum_over(world(), sluice::solve(engine, share_queries(problem), result).work);
    });
  };
  for (const Matching matching : {Matching::partially_balanced, Matching::realizable}) {
    EXPECT_LT(work(16'000, matching), 6 * work(4'000, matching));  // a square would be 16 times
  }
}

}  // namespace
}  // namespace sluice::test
