// With matched calls as single steps, what is left of each grammar is an automaton of two states,
// and a shortest path is Dijkstra's on pairs of a state and a vertex.
#include "verify/path_search.hpp"

namespace sluice::verify {
namespace {

/// The context of a path. The first wins a tie.
enum Stage : Index { may_return, in_call };

/// The stage after an arc that is no part of a matched call, if the matching allows the arc.
std::optional<Stage> after(Stage stage, EdgeKind kind, Matching matching) {
  if (kind == EdgeKind::flow || matching == Matching::any) return stage;
  if (matching == Matching::same_level) return std::nullopt;
  if (kind == EdgeKind::call) return in_call;
  if (kind == EdgeKind::ret && stage == in_call) return std::nullopt;
  return may_return;
}

}  // namespace

std::optional<Outline> PathSearch::shortest(Index from, Index to, Matching matching) {
  if (network_.is_barrier(from)) return std::nullopt;
  const bool matches_calls = matching != Matching::any;
  if (matches_calls && !same_level_) same_level_ = find_same_level_paths(network_);

  PathTable paths;
  paths.start(matching == Matching::realizable ? in_call : may_return, from);
  for (Index path = paths.take_shortest(); path != no_index; path = paths.take_shortest()) {
    const auto stage = static_cast<Stage>(paths[path].context);
    const Index end = paths[path].end;
    if (end == to) {
      const Index rival = paths.find(may_return, to);
      if (rival != no_index && paths[rival].length == paths[path].length) path = rival;
      return Outline{paths[path].length, paths.steps_back(path)};
    }
    for (Index i = network_.first_arc(end); i < network_.first_arc(end + 1); ++i) {
      const Arc& arc = network_.arcs()[i];
      if (const auto next = after(stage, arc.kind, matching))
        paths.extend(path, {i}, 1, *next, arc.to);
    }
    if (!matches_calls) continue;
    for (const Summary& summary : same_level_->summaries[end]) {
      paths.extend(path, summary.step, summary.length, stage, summary.end);
    }
  }
  return std::nullopt;
}

}  // namespace sluice::verify
