#include "findings/input_reach.hpp"

#include <algorithm>
#include <utility>

#include "findings/matched_calls.hpp"

namespace sluice::findings {
namespace {

using verify::Arc;

/// The vertices that the seeds reach, under any matching but same-level.
std::vector<bool> reach(const verify::SearchGraph& graph, const MatchedCalls& matched,
                        std::span<const Index> seeds, const std::vector<bool>& is_barrier,
                        Matching matching) {
  std::vector<bool> is_reached(graph.vertex_count()), may_return_from = is_reached;
  std::vector<std::pair<Index, bool>> pending;
  const auto visit = [&](Index vertex, bool may_return) {
    if (is_barrier[vertex] || (may_return ? may_return_from : is_reached)[vertex]) return;
    is_reached[vertex] = true;
    may_return_from[vertex] = may_return;
    pending.emplace_back(vertex, may_return);
  };
  for (const Index seed : seeds) visit(seed, matching != Matching::realizable);
  while (!pending.empty()) {
    const Index vertex = pending.back().first;
    const bool may_return = pending.back().second;
    pending.pop_back();
    graph.for_each_from(vertex, [&](Index, const Arc& arc) {
      if (arc.kind == EdgeKind::jump || matching == Matching::any) return visit(arc.to, true);
      if (arc.kind == EdgeKind::call) return visit(arc.to, false);
      if (arc.kind == EdgeKind::flow || may_return) visit(arc.to, may_return);
    });
    for (const Index end : matched.ends()[vertex]) visit(end, may_return);
  }
  return is_reached;
}

/// The open vertices that the seeds reach by (M | return)*.
std::vector<bool> rise(const verify::SearchGraph& graph, const MatchedCalls& matched,
                       std::span<const Index> seeds, std::span<const Index> open) {
  std::vector<bool> is_reached(graph.vertex_count()), is_open = is_reached;
  for (const Index vertex : open) is_open[vertex] = true;
  std::vector<Index> pending;
  const auto visit = [&](Index vertex) {
    if (!is_open[vertex] || is_reached[vertex]) return;
    is_reached[vertex] = true;
    pending.push_back(vertex);
  };
  std::ranges::for_each(seeds, visit);
  while (!pending.empty()) {
    const Index vertex = pending.back();
    pending.pop_back();
    graph.for_each_from(vertex, [&](Index, const Arc& arc) {
      if (arc.kind == EdgeKind::flow || arc.kind == EdgeKind::ret) visit(arc.to);
    });
    std::ranges::for_each(matched.ends()[vertex], visit);
  }
  return is_reached;
}

std::vector<Index> list_entries(const GraphPart& part, const SourceMap& map) {
  std::vector<bool> is_entry(part.vertices.size());
  for (Index number = 0; number < part.graph.arc_count(); ++number) {
    if (const Arc arc = part.graph.arc(number); arc.kind == EdgeKind::call) is_entry[arc.to] = true;
  }
  std::vector<Index> entries;
  for (Index vertex = 0; vertex < is_entry.size(); ++vertex) {
    if (is_entry[vertex]) entries.push_back(vertex);
  }
  std::ranges::stable_sort(
      entries, {}, [&](Index entry) { return map.vertices[part.vertices[entry]].place.function; });
  return entries;
}

Csr<> starts_by_end(const MatchedCalls& matched) {
  const auto count = static_cast<Index>(matched.ends().size());
  return make_csr(count, [&](auto emit) {
    for (Index start = 0; start < count; ++start) {
      for (const Index end : matched.ends()[start]) emit(end, start);
    }
  });
}

}  // namespace

InputReach::InputReach(const GraphPart& part, const SourceMap& map, std::span<const Source> sources,
                       const Analysis& analysis)
    : is_hidden(part.vertices.size()), has_input(is_hidden), has_rising_input(is_hidden) {
  if (analysis.matching == Matching::same_level) return;
  const verify::SearchGraph& graph = part.graph;
  std::vector<bool> is_barrier(graph.vertex_count());
  for (const Index barrier : part.numbers_of(analysis.barriers)) is_barrier[barrier] = true;
  std::vector<Index> plain, hidden, seeds;
  for (Index vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    is_hidden[vertex] = is_hidden_operand(map, map.vertices[part.vertices[vertex]]);
    if (!is_barrier[vertex]) (is_hidden[vertex] ? hidden : plain).push_back(vertex);
  }
  for (const Source& source : sources) {
    if (!source.is_selected) continue;
    for (const Index seed : part.numbers_of(source.seeds)) seeds.push_back(seed);
  }

  MatchedCalls matched(graph, list_entries(part, map));
  matched.open(plain);
  plain_call_starts = starts_by_end(matched);
  if (analysis.matching != Matching::realizable)
    has_rising_input = rise(graph, matched, seeds, plain);
  matched.open(hidden);
  call_starts = starts_by_end(matched);
  has_input = reach(graph, matched, seeds, is_barrier, analysis.matching);
}

}  // namespace sluice::findings
