// Queries with equal seed rows are one *job*. A tile costs as much as its jobs differ in what they
// reach, from each other and from the tile before. So jobs are sorted by hubs and places.
#pragma once

#include <memory>

#include "engine/wave.hpp"
#include "parallel/host_array.hpp"

namespace sluice {

struct Jobs {
  HubSet hubs_of(std::uint64_t job) const { return hubs.empty() ? 0 : hubs[job]; }
  /// Only for an engine with a journal.
  std::span<const Index> queries_of(std::uint64_t job) const {
    return queries.subspan(starts[job], starts[job + 1] - starts[job]);
  }

  Index count = 0;
  HostArray<Index> of_query;  ///< by place in the list of queries
  HostArray<HubSet> hubs;     ///< by job, if there are any
  HostArray<Index> queries, starts;
  std::shared_ptr<const JobSeeds> seeds;
};

/// Collective over the crew at work. `own_queries` are this member's part of a list of the wave's.
/// Every crew comes to the same jobs.
Jobs form_jobs(const Engine& engine, const Wave& wave, Buffer<Index> own_queries);

}  // namespace sluice
