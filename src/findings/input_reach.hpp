// Which vertices of a part input reaches, and the matched calls by which a search can go back.
#pragma once

#include <span>
#include <vector>

#include "findings/graph_parts.hpp"
#include "findings/sources.hpp"

namespace sluice::findings {

/// Each is by vertex. What is *plain* passes no hidden parameter or result.
struct InputReach {
  InputReach(const GraphPart& part, const SourceMap& map, std::span<const Source> sources,
             const Analysis& analysis);

  std::vector<bool> is_hidden;
  /// From a selected source. Nothing has input under same-level matching, which crosses no site
  /// unmatched.
  std::vector<bool> has_input;
  /// By a plain (M | return)*.
  std::vector<bool> has_rising_input;
  /// Where the matched calls that end there start.
  Csr<> call_starts, plain_call_starts;
};

}  // namespace sluice::findings
