// With matched calls as single hops, what is left of each grammar is an automaton of two states,
// and a shortest path is Dijkstra's on pairs of a state and a vertex. To find the k nearest origins
// of all goals at once, each such pair passes on the first k origins that arrive: a later one is
// not among the k nearest of anything beyond.
#include "verify/path_search.hpp"

#include <algorithm>
#include <unordered_map>

namespace sluice::verify {
namespace {

/// The first wins a tie.
enum Stage : Index { may_return, in_call };

/// A stage with an origin, which is a path's context, or with a vertex.
std::size_t pair_of(std::size_t other, Stage stage) { return 2 * other + stage; }

/// The stage after an arc that is no part of a matched call, if the matching allows the arc.
std::optional<Stage> after(Stage stage, EdgeKind kind, Matching matching) {
  if (kind == EdgeKind::flow || matching == Matching::any) return stage;
  if (matching == Matching::same_level) return std::nullopt;
  if (kind == EdgeKind::call) return in_call;
  if (kind == EdgeKind::ret && stage == in_call) return std::nullopt;
  return may_return;
}

/// The nearest origins that have reached each goal so far.
class Arrivals {
 public:
  Arrivals(std::span<const Index> goals, std::size_t count) : count_(count) {
    for (const Index goal : goals) at_[goal];
    missing_ = count * at_.size();
  }

  bool are_complete() const { return missing_ == 0; }
  const std::vector<Outline>& at(Index goal) const { return at_.at(goal); }

  /// `path` is final, and no shorter than those before it.
  void record(const PathTable& paths, Index path) {
    const auto goal = at_.find(paths[path].end);
    if (goal == at_.end() || goal->second.size() == count_) return;
    const Index origin = paths[path].context / 2;
    const auto is_same = [&](const Outline& earlier) { return earlier.origin == origin; };
    if (std::any_of(goal->second.begin(), goal->second.end(), is_same)) return;
    const Index rival = paths.find(static_cast<Index>(pair_of(origin, may_return)), goal->first);
    if (rival != no_index && paths[rival].length == paths[path].length) path = rival;
    goal->second.push_back({paths[path].length, paths.hops_back(path), origin});
    --missing_;
  }

 private:
  std::size_t count_, missing_;
  std::unordered_map<Index, std::vector<Outline>> at_;
};

}  // namespace

std::optional<Outline> PathSearch::shortest(Index from, Index to, Matching matching) {
  const std::vector<Outline> found = nearest({{from}}, {&to, 1}, 1, matching).front();
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<std::vector<Outline>> PathSearch::nearest(
    const std::vector<std::vector<Index>>& origins, std::span<const Index> goals, Index count,
    Matching matching) {
  const bool matches_calls = matching != Matching::any;
  if (matches_calls && !same_level_) same_level_ = find_same_level_paths(network_);

  PathTable paths;
  const Stage first = matching == Matching::realizable ? in_call : may_return;
  for (std::size_t origin = 0; origin < origins.size(); ++origin) {
    for (const Index seed : origins[origin]) {
      if (network_.is_barrier(seed)) continue;
      paths.start(checked_index(pair_of(origin, first), "queries"), seed);
    }
  }

  Arrivals arrivals(goals, count);
  std::vector<Index> room(pair_of(network_.vertex_count(), may_return), count);
  while (!arrivals.are_complete()) {
    const Index path = paths.take_shortest();
    if (path == no_index) break;
    const Index origin = paths[path].context / 2, end = paths[path].end;
    const auto stage = static_cast<Stage>(paths[path].context % 2);
    if (room[pair_of(end, stage)] == 0) continue;
    --room[pair_of(end, stage)];
    arrivals.record(paths, path);

    const auto extend = [&](const Hop& hop, std::uint64_t length, Stage next, Index to) {
      if (room[pair_of(to, next)] == 0) return;
      paths.extend(path, hop, length, static_cast<Index>(pair_of(origin, next)), to);
    };
    for (Index i = network_.first_arc(end); i < network_.first_arc(end + 1); ++i) {
      const Arc& arc = network_.arcs()[i];
      if (const auto next = after(stage, arc.kind, matching)) extend({i}, 1, *next, arc.to);
    }
    if (!matches_calls) continue;
    for (const Summary& summary : same_level_->summaries[end]) {
      extend(summary.hop, summary.length, stage, summary.end);
    }
  }

  std::vector<std::vector<Outline>> found;
  for (const Index goal : goals) found.push_back(arrivals.at(goal));
  return found;
}

}  // namespace sluice::verify
