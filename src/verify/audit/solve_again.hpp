// The two ways to solve a result's queries again. Both are collective, give every rank the first
// difference or none, and throw an Error of `out_of_resource` if the memory is too small.
#pragma once

#include <vector>

#include "sluice/audit.hpp"
#include "sluice/result_file.hpp"
#include "verify/audit/sample.hpp"

namespace sluice::verify {

struct Problem {
  Graph graph;
  Analysis analysis;
  Sample sample;
  Queries queries;  ///< only those of the sample
};

/// Every rank holds the whole graph, and the ranks' threads share the queries.
std::vector<Discrepancy> solve_independently(const ResultReader& reader, const Problem& problem,
                                             const AuditOptions& options);

/// With Solver, which can shard the graph.
std::vector<Discrepancy> solve_with_solver(const ResultReader& reader, Problem problem,
                                           const AuditOptions& options);

}  // namespace sluice::verify
