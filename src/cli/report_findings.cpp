#include "report_findings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include "console.hpp"

namespace sluice::cli {
namespace {

// GitHub shows 1,000 steps and 100 locations of a result.
constexpr std::uint32_t most_paths = 3;
constexpr std::size_t most_steps = 1000 / most_paths;
constexpr std::size_t most_sources = 99;
/// Most edges make no step, so calls are folded only in a path of more.
constexpr std::uint64_t most_edges = 2000;

auto order_of(const SourceMap& map, const SourceMap::Place& place) {
  return std::tie(map.texts[place.file], place.line, place.column);
}

/// Of what stays the same when lines move or are indented anew.
std::string hash_of(const SourceMap& map, const SourceMap::Vertex& sink) {
  std::string code = map.texts[sink.place.code];
  std::erase_if(code, [](unsigned char character) { return std::isspace(character) != 0; });
  const std::string key = fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}", '\0', map.rules[sink.rule].id,
                                      map.texts[sink.place.file], map.texts[sink.place.function],
                                      map.texts[sink.label], code);
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(key.data()), key.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + 8, ""));
}

/// A query of several seeds has no one place.
Step start_of(const Graph& graph, const SourceMap& map, const Queries& sources,
              std::size_t source) {
  const std::span<const VertexId> seeds = sources.seeds(source);
  if (seeds.size() == 1) return step_at(graph, map, seeds.front());
  return {{}, fmt::format("query {}", sources.names()[source])};
}

}  // namespace

std::vector<Finding> list_findings(const Graph& graph, const SourceMap& map, const Hits& hits) {
  std::vector<std::size_t> order(hits.sinks.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::size_t i) {
    const SourceMap::Vertex& sink = map.vertices[hits.sinks[i]];
    return std::tuple_cat(order_of(map, sink.place), std::tie(map.rules[sink.rule].id));
  };
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return key(a) < key(b); });

  std::vector<Finding> findings;
  std::map<std::string, std::uint64_t> twins;
  for (const std::size_t i : order) {
    const SourceMap::Vertex& sink = map.vertices[hits.sinks[i]];
    // Sinks that are not reached count too, so that a twin's number does not depend on them.
    const std::string hash = hash_of(map, sink);
    const std::uint64_t number = ++twins[hash];
    const std::vector<std::size_t>& sources = hits.reached_by[i];
    if (sources.empty()) continue;
    const SourceMap::Rule& rule = map.rules[sink.rule];
    findings.push_back(
        {hits.sinks[i], &rule, sink.place,
         fmt::format("{}: {}, from {}", title_of(rule), step_at(graph, map, hits.sinks[i]).text,
                     counted(sources.size(), "source", "sources")),
         fmt::format("{}:{}", hash, number), sources});
  }
  return findings;
}

bool trace_findings(std::vector<Finding>& findings, const Graph& graph, const SourceMap& map,
                    const Hits& hits) {
  if (findings.empty()) return true;
  std::vector<VertexId> sinks;
  sinks.reserve(findings.size());
  for (const Finding& finding : findings) sinks.push_back(finding.sink);
  std::vector<Step> starts;
  for (std::size_t source = 0; source < hits.sources.size(); ++source) {
    starts.push_back(start_of(graph, map, hits.sources, source));
  }
  const auto is_earlier = [&](std::size_t a, std::size_t b) {
    return order_of(map, starts[a].place) < order_of(map, starts[b].place);
  };

  WitnessFinder finder(graph, hits.analysis);
  const auto nearest = finder.find_nearest(hits.sources, sinks, most_paths, most_edges);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    Finding& finding = findings[i];
    std::vector<std::size_t> others = finding.sources;
    if (nearest[i].size() != std::min<std::size_t>(most_paths, others.size())) return false;
    for (const auto& [source, seed, witness] : nearest[i]) {
      if (std::erase(others, source) != 1) return false;
      finding.paths.push_back(steps_of(graph, map, seed, witness, most_steps));
    }
    std::stable_sort(others.begin(), others.end(), is_earlier);
    others.resize(std::min(others.size(), most_sources - most_paths));
    for (const std::size_t source : others) finding.more_sources.push_back(starts[source]);
  }
  return true;
}

}  // namespace sluice::cli
