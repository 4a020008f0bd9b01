#include "verify/audit/search.hpp"

#include <algorithm>

namespace sluice::verify {

Search::Search(const Network& network, const Summaries& summaries)
    : network_(network), summaries_(summaries), states_(network.vertex_count()) {}

inline void Search::visit(Index vertex, State state) {
  // A path that may still return can go wherever one in a call can.
  if ((states_[vertex] & (state | may_return)) != 0) return;
  if (states_[vertex] == 0) reached_.push_back(vertex);
  states_[vertex] |= state;
  queue_.push_back({vertex, state});
}

inline void Search::cross(const Arc& arc, State state, Matching matching) {
  if (arc.kind == EdgeKind::flow || matching == Matching::any) return visit(arc.to, state);
  if (matching == Matching::same_level) return;
  if (arc.kind == EdgeKind::call) return visit(arc.to, in_call);
  if (arc.kind == EdgeKind::jump || state == may_return) visit(arc.to, may_return);
}

const std::vector<Index>& Search::run(std::span<const Index> seeds, Matching matching) {
  for (const Index vertex : reached_) states_[vertex] = 0;
  reached_.clear();
  queue_.clear();
  for (const Index seed : seeds) {
    if (network_.is_barrier(seed)) continue;
    visit(seed, matching == Matching::realizable ? in_call : may_return);
  }
  for (std::size_t next = 0; next != queue_.size();) {
    const auto [vertex, state] = queue_[next++];
    for (const Arc& arc : network_.arcs_from(vertex)) cross(arc, state, matching);
    for (const Index end : summaries_[vertex]) visit(end, state);
  }
  return reached_;
}

void Search::sort_reached() {
  constexpr std::size_t sparse = 64;  // below one vertex in so many, a scan costs more than a sort
  if (reached_.size() < states_.size() / sparse) return std::sort(reached_.begin(), reached_.end());
  reached_.clear();
  for (Index vertex = 0; vertex < states_.size(); ++vertex) {
    if (states_[vertex] != 0) reached_.push_back(vertex);
  }
}

}  // namespace sluice::verify
