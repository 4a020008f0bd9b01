#include "findings/crossings.hpp"

#include <deque>
#include <unordered_map>
#include <utility>

namespace sluice::findings {
namespace {

using verify::Arc;

/// Carries sets of sinks to the vertices that have input, until none grows.
class Spread {
 public:
  explicit Spread(const std::vector<bool>& has_input)
      : has_input_(has_input), sinks_(has_input.size()), is_queued_(has_input.size()) {}

  void offer(Index vertex, SinkSet sinks) {
    if ((sinks & ~sinks_[vertex]) == 0 || !has_input_[vertex]) return;
    sinks_[vertex] |= sinks;
    if (!is_queued_[vertex]) queue_.push_back(vertex);
    is_queued_[vertex] = true;
  }

  /// Calls `go_on(vertex, sinks)` for each vertex whose set has grown. False if there is none.
  template <class GoOn>
  bool run(GoOn go_on) {
    if (queue_.empty()) return false;
    for (; !queue_.empty(); queue_.pop_front()) {
      const Index vertex = queue_.front();
      is_queued_[vertex] = false;
      go_on(vertex, sinks_[vertex]);
    }
    return true;
  }

  std::vector<SinkSet> finish() { return std::move(sinks_); }

 private:
  const std::vector<bool>& has_input_;
  std::vector<SinkSet> sinks_;
  std::vector<bool> is_queued_;
  std::deque<Index> queue_;
};

}  // namespace

CrossingFinder::CrossingFinder(const GraphPart& part, const SourceMap& map,
                               std::span<const Source> sources, const Analysis& analysis)
    : part_(part), map_(map), reach_(part, map, sources, analysis) {}

CrossingFinder::SinksByVertex CrossingFinder::plainly_to(const SinksByVertex& ends,
                                                         EdgeKind unmatched) const {
  Spread spread(reach_.has_input);
  const auto offer = [&](Index vertex, SinkSet sinks) {
    if (!reach_.is_hidden[vertex]) spread.offer(vertex, sinks);
  };
  for (Index vertex = 0; vertex < ends.size(); ++vertex) offer(vertex, ends[vertex]);
  spread.run([&](Index vertex, SinkSet sinks) {
    graph_.for_each_into(vertex, [&](Index, const Arc& arc) {
      if (arc.kind == EdgeKind::flow || arc.kind == unmatched) offer(arc.from, sinks);
    });
    for (const Index start : reach_.plain_call_starts.row(vertex)) offer(start, sinks);
  });
  return spread.finish();
}

CrossingFinder::SinksByVertex CrossingFinder::leading_to(const SinksByVertex& ends) const {
  // A segment is (M | return)* (M | call)*, so going back, its descent comes first.
  Spread descent(reach_.has_input), segment(reach_.has_input);
  const auto go_back = [&](Spread& spread, EdgeKind unmatched, Index vertex, SinkSet sinks) {
    graph_.for_each_into(vertex, [&](Index, const Arc& arc) {
      if (arc.kind == EdgeKind::flow || arc.kind == unmatched) spread.offer(arc.from, sinks);
      if (arc.kind == EdgeKind::jump) descent.offer(arc.from, sinks);
    });
    for (const Index start : reach_.call_starts.row(vertex)) spread.offer(start, sinks);
  };
  const auto descend = [&](Index vertex, SinkSet sinks) {
    segment.offer(vertex, sinks);
    go_back(descent, EdgeKind::call, vertex, sinks);
  };
  for (Index vertex = 0; vertex < ends.size(); ++vertex) descent.offer(vertex, ends[vertex]);
  while (descent.run(descend)) {
    segment.run(
        [&](Index vertex, SinkSet sinks) { go_back(segment, EdgeKind::ret, vertex, sinks); });
  }
  return segment.finish();
}

CrossingFinder::SinksByVertex CrossingFinder::stores_for(const SinksByVertex& descent) const {
  const SinksByVertex segment = plainly_to(descent, EdgeKind::ret);
  Spread stores(reach_.has_input);
  for (Index reader = 0; reader < segment.size(); ++reader) {
    if (segment[reader] == 0) continue;
    graph_.for_each_into(reader, [&](Index, const Arc& arc) {
      if (arc.kind != EdgeKind::jump && !reach_.is_hidden[arc.from]) return;
      stores.offer(arc.from, (arc.kind == EdgeKind::call ? descent : segment)[reader]);
    });
    for (const Index start : reach_.plain_call_starts.row(reader)) {
      if (reach_.is_hidden[start]) stores.offer(start, segment[reader]);
    }
  }
  // One global can take several jumps and hidden vertices, joined by vertices that are no step.
  stores.run([&](Index vertex, SinkSet sinks) {
    const SourceMap::Vertex& known = map_.vertices[part_.vertices[vertex]];
    if (known.place.line != 0 && !map_.texts[known.label].empty()) return;
    graph_.for_each_into(vertex, [&](Index, const Arc& arc) {
      if (arc.kind != EdgeKind::call || reach_.is_hidden[vertex]) stores.offer(arc.from, sinks);
    });
  });
  return stores.finish();
}

std::vector<Crossing> CrossingFinder::towards(
    std::span<const std::span<const VertexId>> sinks) const {
  SinksByVertex ends(graph_.vertex_count());
  for (std::size_t i = 0; i < sinks.size(); ++i) {
    for (const Index copy : part_.numbers_of(sinks[i])) ends[copy] |= SinkSet{1} << i;
  }
  const SinksByVertex descent = plainly_to(ends, EdgeKind::call), leading = leading_to(ends);
  const SinksByVertex descent_to_stores = plainly_to(stores_for(descent), EdgeKind::call);

  std::vector<Crossing> crossings;
  std::unordered_map<Index, std::size_t> latest_by_site;
  const auto callee_of = [&](const Arc& arc) {
    return map_.vertices[part_.vertices[inside_of(arc)]].place.function;
  };
  const auto add = [&](const Arc& arc, SinkSet direct, SinkSet storing) {
    if ((direct | storing) == 0) return;
    const auto [latest, is_first] = latest_by_site.try_emplace(arc.site);
    if (is_first || crossings[latest->second].arc.kind != arc.kind ||
        callee_of(crossings[latest->second].arc) != callee_of(arc)) {
      latest->second = crossings.size();
      crossings.push_back({arc, 0, 0});
    }
    crossings[latest->second].direct |= direct;
    crossings[latest->second].storing |= storing;
  };
  for (Index vertex = 0; vertex < ends.size(); ++vertex) {
    if (leading[vertex] == 0) continue;
    graph_.for_each_into(vertex, [&](Index, const Arc& arc) {
      if (arc.kind == EdgeKind::call && reach_.has_input[arc.from]) {
        add(arc, descent[vertex], descent_to_stores[vertex]);
      } else if (arc.kind == EdgeKind::ret && reach_.has_rising_input[arc.from]) {
        add(arc, leading[vertex], 0);
      }
    });
  }
  return crossings;
}

}  // namespace sluice::findings
