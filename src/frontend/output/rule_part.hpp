// One rule's own copy of the value flow, so that the solver needs to know nothing of rules.
#pragma once

#include <optional>
#include <vector>

#include "frontend/analysis/reach.hpp"

namespace sluice::frontend {

class RuleParts {
 public:
  RuleParts(const ValueFlow& flow, bool keeps_all);

  /// The edges between the rule's sources and its sinks, whatever the calls and returns, that pass
  /// no cut. A vertex with no label is merged into its neighbour wherever that changes no path's
  /// calls, returns or jumps.
  std::vector<ValueFlow::Edge> edges_of(const ValueFlow::Marks& marks) const;

 private:
  const ValueFlow& flow_;
  Neighbours successors_;
  std::optional<Neighbours> predecessors_;  // unless all that the sources reach is kept
  std::vector<bool> is_hidden_;             // by vertex
};

}  // namespace sluice::frontend
