// All that a plan depends on. Every rank gives the same values, and so comes to the same plan.
#pragma once

#include <cstdint>

namespace sluice {

/// Over all ranks.
struct ProblemSizes {
  std::uint64_t vertices = 0, edges = 0, calls = 0, returns = 0;
  std::uint64_t name_bytes = 0;  ///< of all the vertices
  bool is_imported = false;      ///< if not, it was built from names, and has to be partitioned

  std::uint64_t layers = 1;
  bool needs_summaries = false;
  std::uint64_t queries = 0;        ///< 0 if not known
  std::uint64_t further_seeds = 0;  ///< beyond one for each query
  std::uint64_t weighted = 0, channels = 0, chunk = 1;
  std::uint64_t listings = 0;      ///< tables of hits and sets
  std::uint64_t watched = 0;       ///< their members
  std::uint64_t exact_slices = 0;  ///< of all the channels; 0 if the sums are not exact

  /// The running sums that scoring keeps for a query.
  std::uint64_t sums() const { return exact_slices > 0 ? exact_slices : channels; }
};

/// One graph shard: estimated before it is prepared, and measured afterwards.
struct ShardSizes {
  std::uint64_t vertices = 0, edges = 0, cut_edges = 0;
  std::uint64_t summary_cells = 0, summaries = 0;
  std::uint64_t rows = 0, row_edges = 0;  ///< of the swept graph, with ghosts and mirrors
};

/// What one rank has.
struct Machine {
  std::uint64_t ranks = 1;
  std::uint64_t workers = 1;  ///< threads that run a kernel at once
  std::uint64_t host_memory = 0;
  std::uint64_t gpu_memory = 0;  ///< 0 if kernels run on the host

  bool has_gpu() const { return gpu_memory > 0; }
};

}  // namespace sluice
