#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graph/csr.hpp"
#include "prepare/call_sites.hpp"
#include "prepare/finding.hpp"
#include "prepare/summaries.hpp"

namespace sluice {

/// Vertices past the rows of `flows` are ghosts.
struct SummaryProblem {
  Csr<> flows;
  Csr<SiteReturn> returns;
  Csr<SiteCall> calls;
  std::vector<Index> callers;  ///< owned vertices with a call; may repeat
};

/// One shard's search for summaries, resident on the device between rounds.
class SummarySearch {
 public:
  SummarySearch(SummaryProblem problem, SummaryRoom room);
  ~SummarySearch();

  /// Takes news about owned vertices, draws every conclusion, and returns what is new about ghosts.
  std::vector<Finding> run(std::span<const Finding> news);

  /// Those of the owned vertices, in an order that varies from run to run.
  std::vector<Finding> summaries() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sluice
