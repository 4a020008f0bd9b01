#include "findings/matched_calls.hpp"

#include <algorithm>
#include <utility>

#include "verify/paths/search_limit.hpp"

namespace sluice::findings {

using verify::Arc;
using verify::VertexSet;

MatchedCalls::MatchedCalls(const verify::SearchGraph& graph, std::span<const Index> entries)
    : graph_(graph),
      is_open_(graph.vertex_count()),
      known_(graph.vertex_count()),
      pending_(graph.vertex_count()),
      ends_(graph.vertex_count()) {
  for (Index number = 0; number < entries.size(); ++number) {
    graph.for_each_into(entries[number], [&](Index, const Arc& arc) {
      if (arc.kind == EdgeKind::call) calls_.items.push_back({arc.site, arc.from});
    });
    std::sort(calls_.items.begin() + calls_.starts.back(), calls_.items.end());
    calls_.end_row();
    offer(entries[number], VertexSet(number));
  }
  returns_ = make_csr<Crossing>(graph.vertex_count(), [&](auto emit) {
    for (const verify::SitedArc& back : graph.returns()) {
      emit(back.from, {back.site, graph.arc(back.number).to});
    }
  });
}

void MatchedCalls::open(std::span<const Index> vertices) {
  for (const Index vertex : vertices) {
    is_open_[vertex] = true;
    if (!pending_[vertex].empty()) queue_.push_back(vertex);
  }
  for (; !queue_.empty(); queue_.pop_front()) {
    verify::check_search(bytes_);
    go_on(queue_.front());
  }
}

void MatchedCalls::offer(Index vertex, const VertexSet& entries) {
  const VertexSet fresh = entries.without(known_[vertex]);
  if (fresh.empty()) return;
  bytes_ -= known_[vertex].bytes();
  known_[vertex].add(fresh);
  bytes_ += known_[vertex].bytes();
  if (is_open_[vertex] && pending_[vertex].empty()) queue_.push_back(vertex);
  pending_[vertex].add(fresh);
}

void MatchedCalls::go_on(Index vertex) {
  const VertexSet entries = std::exchange(pending_[vertex], {});
  graph_.for_each_from(vertex, [&](Index, const Arc& arc) {
    if (arc.kind == EdgeKind::flow) offer(arc.to, entries);
  });
  for (const Index end : ends_[vertex]) offer(end, entries);
  if (const std::span<const Crossing> returns = returns_.row(vertex); !returns.empty()) {
    entries.for_each([&](Index entry) { match(calls_.row(entry), returns); });
  }
}

void MatchedCalls::match(std::span<const Crossing> calls, std::span<const Crossing> returns) {
  // It goes through the shorter list, since either can be very long.
  const bool has_fewer_calls = calls.size() < returns.size();
  const auto [few, many] = has_fewer_calls ? std::pair(calls, returns) : std::pair(returns, calls);
  for (const Crossing& one : few) {
    for (auto [other, last] = std::equal_range(many.begin(), many.end(), one); other != last;
         ++other) {
      const Index start = (has_fewer_calls ? one : *other).outside;
      const Index end = (has_fewer_calls ? *other : one).outside;
      ends_[start].push_back(end);
      bytes_ += 3 * sizeof(Index);  // with room for the list to double, and for a copy
      if (is_open_[start]) offer(end, known_[start]);
    }
  }
}

}  // namespace sluice::findings
