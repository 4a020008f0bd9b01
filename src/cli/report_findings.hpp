// Findings, as both formats of `report` show them; docs/report.md says what they hold.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report_inputs.hpp"
#include "report_steps.hpp"

namespace sluice::cli {

struct Finding {
  VertexId sink = 0;
  const SourceMap::Rule* rule = nullptr;
  SourceMap::Place place;
  std::string message, fingerprint;
  std::vector<std::size_t> sources;  ///< all of them; they index Hits::sources
  /// From the nearest sources.
  std::vector<std::vector<Step>> paths{};
  /// The next of those that have no path, by place.
  std::vector<Step> more_sources{};

  std::size_t unlisted_sources() const {
    return sources.size() - paths.size() - more_sources.size();
  }
};

/// In the order of their places, and as yet without paths.
std::vector<Finding> list_findings(const Graph& graph, const SourceMap& map, const Hits& hits);

/// Fills in `paths` and `more_sources`. False if the graph has no path for some finding.
bool trace_findings(std::vector<Finding>& findings, const Graph& graph, const SourceMap& map,
                    const Hits& hits);

}  // namespace sluice::cli
