#pragma once

#include <cstdint>

namespace sluice {

/// How a rank's threads share the sweep.
enum class Schedule {
  automatic,
  batches,     ///< each thread sweeps 512 queries of its own
  work_graph,  ///< all threads sweep the same queries, level by level
  levels,      ///< teams of threads sweep 512 queries each, level by level
};

/// How to use the machine; the same on every rank. Nothing here changes a result.
struct Resources {
  Schedule schedule = Schedule::automatic;
  /// The number of ranks that hold one copy of the graph between them. It divides the rank count.
  /// 0 takes the number that is expected to be fastest, of those that fit the memory.
  int graph_shards = 0;
  /// The bytes that a rank may use, with all that it shares. 0 takes its share of the machine's
  /// memory, and of its GPU's.
  std::uint64_t memory = 0;
  /// The most queries that one solve is expected to have, or 0 if that is not known. It sizes the
  /// scratch; a larger solve still works.
  std::uint64_t queries = 0;
  /// Their seeds in all, if that is more than one each.
  std::uint64_t seeds = 0;
  /// The most ranks of a machine that keep a graph shard in shared memory, and prepare it together.
  /// 0 allows all of them.
  int crew = 0;
};

}  // namespace sluice
