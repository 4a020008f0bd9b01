// What the engine keeps for the queries while it solves them.
#pragma once

#include <algorithm>
#include <cstdint>

#include "device/device_csr.hpp"
#include "device/stable_order.hpp"
#include "graph/placement.hpp"
#include "kernels/batch.hpp"
#include "kernels/batch_plan.hpp"
#include "plan/sizes.hpp"
#include "prepare/hub_sets.hpp"

namespace sluice {

inline double result_row_bytes(const ProblemSizes& problem) {
  return sizeof(std::uint64_t) * double(1 + problem.listings + problem.channels);
}

/// A rank's share of the results, and the lists on their way to the file.
inline double result_bytes(const ProblemSizes& problem, const Machine& machine,
                           const BatchPlan& plan) {
  const double own = double(problem.queries) / double(machine.ranks);
  const double totals = 6 * sizeof(double) * double(problem.channels) * own / double(problem.chunk);
  return result_row_bytes(problem) * own + totals +
         3 * sizeof(std::uint64_t) * double(plan.list_entries);
}

struct WaveBytes {
  double parts;    ///< that the members of a crew have between them
  double kernels;  ///< the wave, and its jobs as they are formed
  double table;
};

inline WaveBytes wave_bytes(const ProblemSizes& problem, const BatchPlan& plan, bool has_hubs) {
  const double queries = double(std::min(plan.wave_queries, problem.queries - 1) + 1);
  const double seeds = queries + double(problem.further_seeds);
  const double wave = DeviceCsr<Slot>::bytes(queries, seeds) +
                      (sizeof(Word) + (has_hubs ? 2 * sizeof(HubSet) : 0)) * queries;
  const double jobs = 4 * sizeof(Index) * queries + DeviceCsr<Seed>::bytes(queries, 2 * seeds);
  // The table is made once most of the wave has gone, unless there are lists to find.
  const double table = problem.channels + problem.listings > 0 ? result_row_bytes(problem) : 0;
  return {sizeof(Index) * queries,
          wave + sizeof(Index) * queries + std::max(jobs, stable_order_bytes(queries)),
          table * queries};
}

}  // namespace sluice
