#include "verify/paths/distances.hpp"

namespace sluice::verify {

void Distances::restart(std::span<const Index> goals, std::span<const VertexId> barriers) {
  for (const Index vertex : queue_) known_[vertex] = no_index;
  queue_.clear();
  next_ = followed_ = beyond_ = 0;
  if (barriers.data() != barriers_.data()) {
    for (const VertexId barrier : std::exchange(barriers_, barriers)) known_[barrier] = no_index;
    for (const VertexId barrier : barriers) known_[barrier] = barred;
  }
  for (const Index goal : goals) reach(goal, 0);
}

void Distances::widen(std::uint64_t arcs) {
  for (; !is_complete() && followed_ < arcs; ++next_) {
    const Index distance = known_[queue_[next_]] + 1;
    graph_.for_each_into(queue_[next_], [&](Index /*number*/, const Arc& arc) {
      ++followed_;
      reach(arc.from, distance);
    });
  }
  beyond_ = is_complete() ? no_index : known_[queue_[next_]] + 1;
}

void Distances::reach(Index vertex, Index distance) {
  if (known_[vertex] != no_index) return;
  queue_.push_back(vertex);
  known_[vertex] = distance;
}

}  // namespace sluice::verify
