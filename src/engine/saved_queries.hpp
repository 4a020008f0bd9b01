// Finished queries in a journal: each as its number, and then its job's row of the JobTable.
#pragma once

#include <vector>

#include "engine/job_table.hpp"
#include "engine/measures.hpp"

namespace sluice {

/// Collective. Stores the queries of the wave that earlier runs finished, and says which those are,
/// among the ones that this rank keeps.
std::vector<bool> load_queries(const Engine& engine, Range wave, Measures& measures);

/// Collective over the sharers, once they have filled in the batch. Each batch is saved as it ends,
/// so query shards never wait for each other.
void save_queries(const Engine& engine, Range wave, const Jobs& jobs, const Batch& batch,
                  const JobTable& table);

}  // namespace sluice
