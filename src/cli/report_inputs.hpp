// What a result says about a graph's sources and sinks, once it is known to belong to the inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "problem_flags.hpp"
#include "sluice/error.hpp"

namespace sluice::cli {

struct Hits {
  /// The result's options, and the barriers.
  Analysis analysis;
  /// The result's queries; under --all, only those of the graph's sources.
  Queries sources;
  std::vector<VertexId> sinks;
  /// For each sink, the `sources` that reach it, ascending.
  std::vector<std::vector<std::size_t>> reached_by;
};

/// `graph` is whole in this process. An Error unless the result came from it and from the files
/// that `flags` name, with options under which findings make sense.
Hits read_hits(const std::filesystem::path& result, const Graph& graph, const ProblemFlags& flags);

/// A sentence for each way in which the solve looked for less than all of the graph's findings.
std::vector<std::string> describe_omissions(const Graph& graph, const Hits& hits);

/// For a result whose digests are all right, though its content cannot be.
Error wrong_result(const std::filesystem::path& result);

}  // namespace sluice::cli
