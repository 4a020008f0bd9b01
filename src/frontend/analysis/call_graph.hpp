#pragma once

#include <vector>

#include "frontend/analysis/instances.hpp"
#include "graph/csr.hpp"

namespace sluice::frontend {

/// How instances call each other, and what follows from that for their objects.
struct CallGraph {
  explicit CallGraph(const Instances& instances);

  /// Instances that call each other come together, and after all that they call. Among
  /// them, too, callees mostly come first.
  std::vector<std::vector<Index>> groups;
  Csr<> callers;  ///< by instance

  /// By object: whether it stands for one piece of memory at a time, so that a write replaces it.
  std::vector<bool> is_single;
  /// By object: the instance with whose call it begins and ends, if any.
  std::vector<Index> local_to;
};

}  // namespace sluice::frontend
