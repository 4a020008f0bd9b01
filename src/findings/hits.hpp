// What a result says about a graph's sources and sinks, once it is known to belong to the inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "sluice/analysis.hpp"
#include "sluice/error.hpp"
#include "sluice/findings.hpp"

namespace sluice::findings {

struct Hits {
  /// The result's options, and the barriers.
  Analysis analysis;
  /// The result's queries; under --all, only those of the graph's sources.
  Queries sources;
  std::vector<VertexId> sinks;
  /// For each sink, the `sources` that reach it, ascending.
  std::vector<std::vector<std::size_t>> reached_by;
  std::string result_sha256, graph_sha256, source_map_sha256;
};

/// With the checks that make_report() promises.
Hits read_hits(const std::filesystem::path& result, const Graph& graph, const SourceMap& map,
               const ReportOptions& options, const ReadInputs& read_inputs);

/// For a result whose digests are all right, though its content cannot be.
Error wrong_result(const std::filesystem::path& result);

}  // namespace sluice::findings
