#pragma once

namespace sluice {

/// How a rank's threads share the sweep.
enum class Schedule {
  automatic,
  batches,     ///< each thread sweeps 512 queries of its own
  work_graph,  ///< all threads sweep the same queries, a block of the graph each
};

/// How to use the machine; the same on every rank. Nothing here changes a result.
struct Resources {
  Schedule schedule = Schedule::automatic;
  /// The number of ranks that hold one copy of the graph between them. It divides the rank count.
  int graph_shards = 1;
};

}  // namespace sluice
