#pragma once

#include <functional>

#include "plan/batch_plan.hpp"

namespace sluice {

/// Switches for tests and benchmarks. None changes a result.
struct Tuning {
  /// Solves queries whose seeds lie in the same rows once.
  bool merge_equal_queries = true;
  /// Puts queries that reach the same hubs, and then those with near seeds, in one tile.
  bool group_similar_queries = true;
  /// Keeps the sweep out of what all the queries of a tile are known to reach; see hubs.hpp.
  bool cover_hub_closures = true;
  /// Changes the plan, for instance to a GPU's shapes or to tiny buffers.
  std::function<void(BatchPlan&)> adjust_plan{};
};

}  // namespace sluice
