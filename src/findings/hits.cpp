#include "findings/hits.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "model/graph_data.hpp"
#include "sluice/digests.hpp"
#include "sluice/result_file.hpp"

namespace sluice::findings {
namespace {

namespace fs = std::filesystem;

/// The digests are empty for a file that is absent.
void check_input(const fs::path& result, std::string_view flag, const std::string& solved_with,
                 const std::string& given) {
  if (given == solved_with) return;
  const char* how = solved_with.empty() ? "without" : given.empty() ? "with" : "with other";
  throw Error(Fault::bad_input, fmt::format("{} was solved {} {}", result.string(), how, flag),
              fmt::format("Give report the same {} as solve.", flag));
}

/// Sets `hits.sources`, and returns the row of each in the result.
std::vector<std::uint64_t> find_sources(const fs::path& result, const ResultHeader& header,
                                        const Graph& graph, std::optional<Queries> given,
                                        Hits& hits) {
  const bool is_given = given.has_value();
  hits.sources = given ? std::move(*given) : Queries::of_sources(graph);
  std::vector<std::uint64_t> rows(hits.sources.size());
  const std::string digest = sha256_of(graph, hits.sources);
  if (digest == header.digests.queries) {
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
  }
  const bool is_all = !is_given && header.queries == graph.vertex_count();
  check_input(result, "--queries", header.digests.queries,
              is_all     ? sha256_of(graph, Queries::of_every_vertex(graph))
              : is_given ? digest
                         : "");
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = hits.sources.seeds(i).front();
  return rows;
}

void check_source_map(const fs::path& result, const ResultHeader& header, const SourceMap& map,
                      const ReportOptions& options) {
  if (header.digests.source_map.empty()) {
    if (!options.on_note) return;
    return options.on_note(
        fmt::format("{} has no digest of the source map, so a change to the rules or source lines "
                    "would go unnoticed",
                    result.string()));
  }
  if (header.digests.source_map == sha256_of(map)) return;
  throw Error(Fault::bad_input,
              fmt::format("the rules or source lines in {} have changed since {} was solved",
                          options.graph_name, result.string()),
              "Solve this graph again, or name the one that the result came from.");
}

}  // namespace

Hits read_hits(const fs::path& result, const Graph& graph, const SourceMap& map,
               const ReportOptions& options, const ReadInputs& read_inputs) {
  const ResultReader reader(result);
  const ResultHeader& header = reader.header();
  // As in a solve, a digest that came with the graph spares reading all its edges.
  const std::string& stored = graph.data().stored.graph;
  if (header.digests.graph != (stored.empty() ? sha256_of(graph) : stored)) {
    throw Error(Fault::bad_input,
                fmt::format("{} is the result of another graph than {}", result.string(),
                            options.graph_name),
                "Solve this graph again, or name the one that the result came from.");
  }
  if (!header.grammar.empty()) {
    throw Error(
        Fault::bad_input,
        fmt::format("{} was solved with --grammar, but a finding's path needs a matching mode",
                    result.string()),
        "Solve again without --grammar, or use 'sluice show' and 'sluice explain'.");
  }
  if (header.backward) {
    throw Error(Fault::bad_input,
                fmt::format("{} was solved with --backward, but a finding leads from a source "
                            "forward to a sink",
                            result.string()),
                "Solve again without --backward.");
  }
  if (!header.hits && graph.sink_count() != 0) {
    throw Error(Fault::bad_input, fmt::format("{} lists no sinks", result.string()),
                "Make it with 'sluice solve', which takes the graph's own.");
  }

  Hits hits;
  ReportInputs inputs = read_inputs(graph);
  hits.analysis.barriers = std::move(inputs.barriers);
  hits.analysis.matching = header.matching;
  const std::vector<VertexId>& barriers = hits.analysis.barriers;
  check_input(result, "--barriers", header.digests.barriers,
              barriers.empty() ? "" : sha256_of(graph, barriers));
  const std::vector<std::uint64_t> rows =
      find_sources(result, header, graph, std::move(inputs.queries), hits);

  const Result outline = reader.outline();
  check_source_map(result, header, map, options);
  hits.result_sha256 = reader.sha256();
  hits.graph_sha256 = header.digests.graph;
  hits.source_map_sha256 =
      header.digests.source_map.empty() ? sha256_of(map) : header.digests.source_map;
  if (!header.hits) return hits;
  const std::vector<std::uint64_t>& offsets = outline.hits.offsets;
  hits.sinks = graph.find(outline.hits.names);
  if (std::count(hits.sinks.begin(), hits.sinks.end(), no_vertex) != 0) throw wrong_result(result);
  hits.reached_by.resize(hits.sinks.size());
  for (std::size_t source = 0; source < rows.size(); ++source) {
    const std::uint64_t row = rows[source];
    if (row >= header.queries) throw wrong_result(result);
    const std::uint64_t first = offsets[row], count = offsets[row + 1] - first;
    if (count == 0) continue;
    for (const std::uint64_t sink : reader.read(IntegerColumn::hit_sinks, first, count)) {
      hits.reached_by[sink].push_back(source);
    }
  }
  return hits;
}

Error wrong_result(const fs::path& result) {
  return {Fault::bad_input, fmt::format("{} has hits that its graph does not", result.string()),
          "Solve the graph again; 'sluice audit' shows what differs."};
}

}  // namespace sluice::findings
