#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "graph/csr.hpp"
#include "graph/shard.hpp"
#include "prepare/call_sites.hpp"

namespace sluice {

/// Vertices past the rows of `flows` are ghosts.
struct SummaryProblem {
  Csr<> flows;
  Csr<SiteReturn> returns;
  Csr<SiteCall> calls;
  std::vector<std::uint8_t> is_caller;  ///< per owned vertex: whether a summary can start there
};

struct SummaryNews {
  std::vector<EntryBits> facts;
  std::vector<Arc> summaries;
};

/// One shard's search for summaries, resident on the device between rounds.
class SummarySearch {
 public:
  explicit SummarySearch(SummaryProblem problem);
  ~SummarySearch();

  /// Takes news about owned vertices, draws every conclusion, and returns what is new about ghosts.
  SummaryNews run(const SummaryNews& news);

  /// Those that start at owned vertices.
  std::vector<Arc> summaries() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sluice
