// What the plain solvers share: the command line, reading, summaries, output and timing.
#pragma once

#include <functional>

#include "baseline/graph.hpp"

namespace baseline {

enum class Matching { partially_balanced, realizable, same_level, any };

struct Query {
  std::string name;
  std::vector<Vertex> seeds;
};

struct Job {
  Graph graph;  ///< with its summaries among the flows
  Matching matching = Matching::partially_balanced;
  std::vector<Query> queries;
  bool wants_sets = false;
};

/// Takes the number of vertices that the next query reaches and, if the job wants sets, those
/// vertices in any order.
using Report = std::function<void(std::uint64_t count, std::span<const Vertex> reached)>;
/// Reports on each of the job's queries in turn.
using Search = std::function<void(const Report&)>;

/// The whole of a solver's main(). The time of `prepare` counts with the summaries', so that the
/// query time is only what grows with the number of queries.
int run_solver(int argc, char** argv, Search (*prepare)(const Job&));

}  // namespace baseline
