#include "sluice/findings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "findings/gate.hpp"
#include "findings/omissions.hpp"
#include "findings/ranking.hpp"
#include "findings/tracing.hpp"
#include "io/graph_file/streamed_graph.hpp"

namespace sluice {
namespace findings {
namespace {

/// `candidates` are in the order of their places.
void rank_into(Report& report, std::vector<Candidate>& candidates) {
  for (Candidate& candidate : candidates) {
    if (candidate.is_accepted) continue;
    const bool is_suppressed = report.map.suppressions.contains(candidate.finding.sink);
    (is_suppressed ? report.suppressed : report.findings).push_back(std::move(candidate.finding));
  }
  const auto rank = [&](const Finding& finding) { return rank_of(report.map, finding); };
  std::ranges::stable_sort(report.findings, std::greater(), rank);
  std::ranges::stable_sort(report.suppressed, std::greater(), rank);
}

/// Unless the caller has another copy of `graph`, its names are freed before the search.
Report report_on(const std::filesystem::path& result, Graph graph, const EdgeStream& edges,
                 const SourceMap& map, const ReportOptions& options,
                 const ReadInputs& read_inputs) {
  const Hits hits = read_hits(result, graph, map, options, read_inputs);
  const ShownNames names(graph, map, hits);
  Report report{.map = map,
                .findings = {},
                .omissions = describe_omissions(graph, hits),
                .threats = options.threats,
                .result_sha256 = hits.result_sha256,
                .graph_sha256 = hits.graph_sha256,
                .source_map_sha256 = hits.source_map_sha256};
  graph = Graph(nullptr);
  const std::vector<Source> sources = list_sources(names, map, hits, options.threats);
  std::vector<Candidate> candidates = list_candidates(names, map, hits, sources, options.baseline);
  report.of_other_threats =
      std::erase_if(candidates, [](const Candidate& it) { return it.sources.empty(); });

  const GraphParts parts(map, edges);
  std::map<std::uint32_t, std::vector<Candidate*>> by_part;
  for (Candidate& candidate : candidates) {
    if (!candidate.is_accepted)
      by_part[parts.part_of(candidate.finding.sink)].push_back(&candidate);
  }
  for (auto& [number, own] : by_part) {
    const GraphPart part = parts.copy(number);
    apply_gate(own, {part, map, names.sites(), sources, hits.analysis}, map, sources,
               options.baseline);
    std::erase_if(own, [](const Candidate* candidate) { return candidate->is_accepted; });
    if (own.empty()) continue;
    if (!trace_findings(own, part, map, names, sources, hits.analysis)) throw wrong_result(result);
  }
  if (options.baseline) report.known = std::ranges::count_if(candidates, &Candidate::is_accepted);
  rank_into(report, candidates);
  return report;
}

}  // namespace
}  // namespace findings

Report make_report(const std::filesystem::path& result, const Graph& graph, const SourceMap& map,
                   const ReportOptions& options) {
  return findings::report_on(
      result, graph, [&](const auto& show) { show(graph.data().edges.get()); }, map, options,
      [&](const Graph&) { return options.read_inputs(); });
}

Report make_report(const std::filesystem::path& result, const std::filesystem::path& graph_file,
                   const SourceMap& map, const ReadInputs& read_inputs,
                   const ReportOptions& options) {
  auto [graph, edges] = graph_file::stream_graph(graph_file);
  Report report = findings::report_on(result, std::move(graph), edges, map, options, read_inputs);
  report.graph_file = graph_file.filename().string();
  return report;
}

std::string describe_place(const SourceMap& map, const SourceMap::Place& place) {
  const std::string& file = map.texts[place.file];
  if (file.empty() || place.line == 0) return file;
  return place.column == 0 ? fmt::format("{}:{}", file, place.line)
                           : fmt::format("{}:{}:{}", file, place.line, place.column);
}

}  // namespace sluice
