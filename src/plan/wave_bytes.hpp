// What the host keeps for the queries while it solves them. The engine's arrays are made of these.
#pragma once

#include <algorithm>
#include <cstdint>

#include "graph/placement.hpp"
#include "kernels/batch.hpp"
#include "kernels/batch_plan.hpp"
#include "plan/sizes.hpp"
#include "prepare/query_order.hpp"

namespace sluice {

/// A query of a wave, to be sorted.
struct QueryKey {
  std::uint64_t places;  ///< in the forest, of its two starts
  Index query;
  Index shard;  ///< of its first seed
};

/// The results, a wave of queries, and the lists on their way to the file.
inline double solving_bytes(const ProblemSizes& problem, const Machine& machine,
                            const BatchPlan& plan) {
  const double result = sizeof(std::uint64_t) * double(1 + problem.listings + problem.channels);
  const double wave = double(std::min(plan.wave_queries, problem.queries - 1) + 1);
  const double gathered = machine.ranks > 1 ? 2 : 1;
  const double seed = gathered * sizeof(Slot) + sizeof(std::uint64_t) +
                      (machine.ranks > 1 ? 2 * sizeof(HubSet) : 0);
  const double query =
      seed + 2 * sizeof(QueryKey) + sizeof(std::uint64_t) + 2 * sizeof(Index) + result;
  const double own = double(problem.queries) / double(machine.ranks);
  const double totals = 6 * sizeof(double) * double(problem.channels) * own / double(problem.chunk);
  return result * own + totals + query * wave +
         (seed + 2 * sizeof(Seed)) * double(problem.further_seeds) +
         sizeof(Seed) * double(plan.seeds) + 3 * sizeof(std::uint64_t) * double(plan.list_entries);
}

}  // namespace sluice
