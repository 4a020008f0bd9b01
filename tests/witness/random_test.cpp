#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "harness/world.hpp"
#include "sluice/spelling.hpp"
#include "sluice/witness.hpp"
#include "verify/paths/whole_graph.hpp"
#include "verify/paths/witnesses.hpp"
#include "witness/grammar.hpp"

namespace sluice::test {
namespace {

constexpr std::array strictest_first{Matching::same_level, Matching::realizable,
                                     Matching::partially_balanced, Matching::any};

/// Each problem under every matching and in both directions, with a query for each vertex.
template <class Check>
void for_random_problems(int count, Check check) {
  for (int seed = 0; seed < count && !(world().size() == 1 && testing::Test::HasFailure());
       ++seed) {
    std::mt19937_64 random(seed);
    Problem problem = seed % 3 == 0 ? random_program(random, 3) : random_tangle(random, 14);
    for (VertexId vertex = 0; vertex < problem.vertices; ++vertex) {
      problem.queries.push_back({vertex});
      if (seed % 2 == 0 && random() % 8 == 0) problem.analysis.barriers.push_back(vertex);
    }
    problem.analysis.sets = true;
    for (const Matching matching : strictest_first) {
      for (const bool backward : {false, true}) {
        SCOPED_TRACE(fmt::format("seed {}, {}, backward {}", seed, spell(matching), backward));
        problem.analysis.matching = matching;
        problem.analysis.backward = backward;
        check(problem);
      }
    }
  }
}

template <class Check>
void for_pairs_on_root(const Problem& problem, Check check) {
  for (VertexId from = 0; from < problem.vertices && world().is_root(); ++from) {
    for (VertexId to = 0; to < problem.vertices; ++to) check(from, to);
  }
}

/// The graph's own edges, joined up, clear of barriers, with labels that parse.
bool is_allowed(const Problem& problem, const Witness& witness, VertexId from, VertexId to) {
  const Analysis& analysis = problem.analysis;
  std::vector<TestEdge> path;
  for (const WitnessEdge& edge : witness.edges) {
    const auto own = std::find_if(problem.edges.begin(), problem.edges.end(), [&](TestEdge other) {
      const bool has_site = other.kind == EdgeKind::call || other.kind == EdgeKind::ret;
      return other.from == edge.from && other.to == edge.to && other.kind == edge.kind &&
             edge.site == (has_site ? std::to_string(other.site) : "");
    });
    if (own == problem.edges.end()) return false;
    path.push_back(oriented(*own, analysis.backward));
    if (path.back().from != from) return false;
    from = path.back().to;
    if (std::count(analysis.barriers.begin(), analysis.barriers.end(), from) != 0) return false;
  }
  return from == to && parses(path, analysis.matching);
}

TEST(RandomWitness, ExistsExactlyWhenTheSolverReaches) {
  for_random_problems(12, [](const Problem& problem) {
    const Result result = solve(problem);
    WitnessFinder finder(build_graph(problem), problem.analysis);
    for_pairs_on_root(problem, [&](VertexId from, VertexId to) {
      const auto reached = result.sets.of(from);
      EXPECT_EQ(finder.find(from, to).has_value(),
                std::binary_search(reached.begin(), reached.end(), to))
          << from << " to " << to;
    });
  });
}

TEST(RandomWitness, IsAShortestAllowedPathWhateverTheOrderOfTheInput) {
  std::mt19937_64 random;
  for_random_problems(60, [&](const Problem& problem) {
    Problem shuffled = problem;
    std::shuffle(shuffled.edges.begin(), shuffled.edges.end(), random);
    WitnessFinder finder(build_graph(problem), problem.analysis);
    WitnessFinder other(build_graph(shuffled), problem.analysis);
    const Lengths least = least_lengths(problem);
    for_pairs_on_root(problem, [&](VertexId from, VertexId to) {
      const auto witness = finder.find(from, to);
      EXPECT_TRUE(witness == other.find(from, to)) << from << " to " << to;
      EXPECT_EQ(witness ? witness->length : no_path, least[from][to]) << from << " to " << to;
      if (!witness) return;
      EXPECT_EQ(witness->edges.size(), witness->length);
      EXPECT_TRUE(is_allowed(problem, *witness, from, to)) << from << " to " << to;
    });
  });
}

TEST(RandomWitness, OneSearchFindsTheNearestQueriesOfEveryVertex) {
  constexpr std::uint32_t count = 3;
  for_random_problems(24, [](const Problem& problem) {
    WitnessFinder finder(build_graph(problem), problem.analysis);
    if (!world().is_root()) return;
    std::vector<VertexId> all(problem.vertices);
    std::iota(all.begin(), all.end(), 0);
    Queries pairs;
    for (std::size_t i = 0; i + 1 < all.size(); ++i) pairs.add("", std::span(all).subspan(i, 2));
    const Lengths least = least_lengths(problem);
    const auto found = finder.find_nearest(pairs, all, count);
    for (const VertexId to : all) {
      std::vector<std::uint64_t> distances, lengths;
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        distances.push_back(std::min(least[i][to], least[i + 1][to]));
      }
      std::set<std::size_t> queries;
      for (const auto& [query, seed, witness] : found[to]) {
        EXPECT_TRUE(queries.insert(query).second && (seed == query || seed == query + 1));
        EXPECT_TRUE(is_allowed(problem, witness, seed, to));
        EXPECT_EQ(witness.length, distances[query]);
        lengths.push_back(witness.length);
      }
      std::erase(distances, no_path);
      std::sort(distances.begin(), distances.end());
      distances.resize(std::min<std::size_t>(count, distances.size()));
      EXPECT_EQ(lengths, distances) << to;
    }
  });
}

/// From a search for each origin: the `count` nearest and the nearest of each group, in that order.
std::vector<QueryWitness> nearest_one_by_one(WitnessFinder& finder, verify::Groups groups,
                                             VertexId to, std::size_t count) {
  std::vector<QueryWitness> all, kept;
  for (VertexId from = 0; from < groups.size(); ++from) {
    if (auto witness = finder.find(from, to)) all.push_back({from, from, std::move(*witness)});
  }
  std::stable_sort(all.begin(), all.end(), [](const QueryWitness& a, const QueryWitness& b) {
    return a.witness.length < b.witness.length;
  });
  std::set<std::uint8_t> seen;
  for (const QueryWitness& one : all) {
    if (seen.insert(groups[one.query]).second || kept.size() < count) kept.push_back(one);
  }
  return kept;
}

bool is_same_path(const QueryWitness& a, const QueryWitness& b) {
  return a.query == b.query && a.seed == b.seed && a.witness == b.witness;
}

TEST(RandomWitness, CrowdingOutFarOriginsChangesNoPath) {
  std::mt19937_64 random;
  for_random_problems(36, [&](const Problem& problem) {
    const Graph spread = build_graph(problem);
    WitnessFinder finder(spread, problem.analysis);
    const verify::WholeGraph whole = verify::gather_graph(spread, problem.analysis.barriers);
    if (!world().is_root()) return;
    std::vector<Index> all(problem.vertices);
    std::iota(all.begin(), all.end(), 0);
    verify::Origins origins;
    std::vector<std::uint8_t> groups;
    for (const Index vertex : all) {
      origins.push_back({vertex});
      groups.push_back(std::uint8_t(1U << random() % 3));
    }
    const auto count = Index(1 + random() % 3);
    const verify::SearchGraph graph(all.size(), whole.edges.get(), problem.analysis.backward);
    verify::Distances distances(graph);
    distances.restart(all, whole.barriers);
    const verify::Nearest nearest = verify::find_nearest(
        graph, distances, problem.analysis.matching, origins, all, count, {}, groups);
    const auto found = verify::Witnesses(graph, whole.sites.own_names()).of(nearest, uncountable);
    for (const Index to : all) {
      const auto expected = nearest_one_by_one(finder, groups, to, count);
      EXPECT_TRUE(std::ranges::equal(found[to], expected, is_same_path)) << to;
    }
  });
}

// A toll is as good as so many more edges in the middle of its vertex.
TEST(RandomWitness, TollsCountAsEdges) {
  std::mt19937_64 random;
  for_random_problems(24, [&](const Problem& problem) {
    WitnessFinder finder(build_graph(problem), problem.analysis);
    if (!world().is_root() || problem.analysis.backward) return;
    std::vector<VertexId> all(problem.vertices);
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::uint32_t> tolls(all.size());
    Problem longer = problem;
    for (const VertexId vertex : all) {
      tolls[vertex] = random() % 4 == 0 ? 1 + std::uint32_t(random() % 3) : 0;
      for (std::uint32_t i = 0; i < tolls[vertex]; ++i) {
        const VertexId before = longer.vertices++;
        for (TestEdge& edge : longer.edges) edge.to = edge.to == vertex ? before : edge.to;
        longer.edges.push_back({before, vertex, EdgeKind::flow});
      }
    }
    const Lengths least = least_lengths(longer);
    for (const VertexId from : all) {
      Queries one;
      one.add("", {&from, 1});
      const auto found = finder.find_cheapest(one, all, 1, tolls);
      for (const VertexId to : all) {
        ASSERT_EQ(found[to].empty(), least[from][to] == no_path);
        if (found[to].empty()) continue;
        const Witness& witness = found[to].front().witness;
        EXPECT_TRUE(is_allowed(problem, witness, from, to));
        EXPECT_EQ(witness.length, witness.edges.size());
        std::uint64_t cost = witness.length;
        for (const WitnessEdge& edge : witness.edges) cost += tolls[edge.to];
        EXPECT_EQ(cost, least[from][to]) << from << " to " << to;
      }
    }
  });
}

// Both are more than any detour, but only the greater makes lengths too long to be their own codes.
TEST(RandomWitness, TheGreatestTollChoosesAsAGreatOneDoes) {
  std::mt19937_64 random;
  for_random_problems(24, [&](const Problem& problem) {
    WitnessFinder finder(build_graph(problem), problem.analysis);
    if (!world().is_root()) return;
    std::vector<VertexId> all(problem.vertices);
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::uint32_t> great(all.size()), greatest(all.size());
    Queries each;
    for (const VertexId vertex : all) {
      each.add("", {&vertex, 1});
      if (random() % 4 != 0) continue;
      great[vertex] = 100'000;
      greatest[vertex] = ~std::uint32_t{0};
    }
    const auto expected = finder.find_cheapest(each, all, 3, great);
    const auto found = finder.find_cheapest(each, all, 3, greatest);
    for (const VertexId to : all) {
      EXPECT_TRUE(std::ranges::equal(found[to], expected[to], is_same_path)) << to;
    }
  });
}

TEST(RandomWitness, ObstaclesAreTheLeastChangeThatAllowsAPath) {
  for_random_problems(12, [](const Problem& problem) {
    WitnessFinder finder(build_graph(problem), problem.analysis);
    std::vector<std::pair<Lengths, Lengths>> barred_and_not;
    const auto* own =
        std::find(strictest_first.begin(), strictest_first.end(), problem.analysis.matching);
    for (const auto* matching = own; matching != strictest_first.end(); ++matching) {
      Problem looser = problem;
      looser.analysis.matching = *matching;
      const Lengths barred = least_lengths(looser);
      looser.analysis.barriers.clear();
      barred_and_not.emplace_back(barred, least_lengths(looser));
    }
    for_pairs_on_root(problem, [&](VertexId from, VertexId to) {
      if (finder.find(from, to)) return;
      const auto first = std::find_if(barred_and_not.begin(), barred_and_not.end(),
                                      [&](auto& both) { return both.second[from][to] != no_path; });
      const Obstacles obstacles = finder.obstacles(from, to);
      ASSERT_EQ(obstacles.matching.has_value(), first != barred_and_not.end());
      if (!obstacles.matching) return;
      EXPECT_EQ(*obstacles.matching, own[first - barred_and_not.begin()]);
      ASSERT_EQ(obstacles.barriers.empty(), first->first[from][to] != no_path);
      if (obstacles.barriers.empty() || from % 8 != 0) return;

      Problem lifted = problem;
      lifted.analysis.matching = *obstacles.matching;
      for (const VertexId barrier : obstacles.barriers) {
        EXPECT_EQ(std::erase(lifted.analysis.barriers, barrier), 1U);
      }
      EXPECT_EQ(least_lengths(lifted)[from][to], first->second[from][to]);
    });
  });
}

}  // namespace
}  // namespace sluice::test
