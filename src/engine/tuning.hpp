#pragma once

#include <functional>

#include "kernels/batch_plan.hpp"

namespace sluice {

/// Switches for tests and benchmarks. None changes a result.
struct Tuning {
  /// Solves queries whose seeds lie in the same rows once.
  bool merge_equal_queries = true;
  /// Sorts the queries by the hubs that they reach, and then by their places in the forest.
  bool group_similar_queries = true;
  /// Changes the plan, for instance to a GPU's shapes or to tiny buffers.
  std::function<void(BatchPlan&)> adjust_plan{};
};

}  // namespace sluice
