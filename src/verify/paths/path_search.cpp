#include "verify/paths/path_search.hpp"

#include <functional>

#include "verify/paths/search_limit.hpp"

namespace sluice::verify {

PathSearch::PathSearch(const SearchGraph& graph, const Distances& distances, Matching matching,
                       const Origins& origins, Index count, Tolls tolls, Groups groups)
    : graph_(graph),
      distances_(distances),
      matching_(matching),
      tolls_(tolls),
      groups_(groups),
      outer_contexts_(checked_index(2 * origins.size(), "queries")),
      room_(origins.size() > count ? std::size_t{2} * graph.vertex_count() : 0, count),
      groups_passed_(groups.empty() ? 0 : room_.size()) {
  const Stage first = matching == Matching::realizable ? in_call : may_return;
  for (Index origin = 0; origin < origins.size(); ++origin) {
    for (const Index seed : origins[origin]) {
      if (distances.at_least(seed) != no_index) offer({outer_context(origin, first), seed}, 0);
    }
  }
}

std::optional<Path> PathSearch::take() {
  constexpr std::uint64_t bytes_per_length = 32;  // with its place in the queue, and room to grow
  check_search(bytes_per_length * (paths_.size() + summaries_.size()));
  while (const std::optional<Path> path = pop()) {
    const LengthTable::Known known = find(*path);
    if (known.is_final) continue;  // it was shortened, and taken then
    if (!has_room(*path)) continue;
    use_room(*path);
    paths_.make_final(path->context, path->end);
    go_on(*path, known.length);
    return path;
  }
  return std::nullopt;
}

std::optional<Index> PathSearch::after(Index context, EdgeKind kind) const {
  if (kind == EdgeKind::flow || matching_ == Matching::any) return context;
  if (matching_ == Matching::same_level || !is_outer(context)) return std::nullopt;
  if (kind == EdgeKind::ret && context % 2 == in_call) return std::nullopt;
  return outer_context(context / 2, kind == EdgeKind::call ? in_call : may_return);
}

std::vector<SitedArc> PathSearch::calls() const {
  std::vector<SitedArc> all = calls_.items;
  std::sort(all.begin(), all.end());
  return all;
}

std::uint64_t PathSearch::distance_of(Index context, std::uint64_t length) const {
  return is_outer(context) ? length : saturating_sum(entry_of(context).distance, length);
}

bool PathSearch::has_room(Path path) const {
  if (!is_outer(path.context) || room_.empty()) return true;
  const Index origin = path.context / 2, stage = path.context % 2;
  const std::size_t at = std::size_t{2} * path.end + stage;
  if (room_[at] == 0 && (groups_.empty() || (groups_passed_[at] & groups_[origin]) != 0)) {
    return false;
  }
  return stage == may_return || !find({outer_context(origin, may_return), path.end}).is_final;
}

void PathSearch::use_room(Path path) {
  if (!is_outer(path.context) || room_.empty()) return;
  const Index origin = path.context / 2;
  for (Index stage = path.context % 2; stage <= in_call; ++stage) {
    if (find({outer_context(origin, Stage(stage)), path.end}).is_final) continue;
    const std::size_t at = std::size_t{2} * path.end + stage;
    if (room_[at] != 0) --room_[at];
    if (!groups_.empty()) groups_passed_[at] |= groups_[origin];
  }
}

std::optional<Path> PathSearch::pop() {
  if (next_.empty()) {
    if (queue_.empty()) return std::nullopt;
    next_ = std::move(queue_.extract(queue_.begin()).mapped());
    // Of origins that are equally near, the earlier ones come first.
    if (outer_contexts_ > 2) std::ranges::sort(next_, std::greater(), &Path::context);
  }
  const Path path = next_.back();
  next_.pop_back();
  return path;
}

void PathSearch::enqueue(Path path, std::uint64_t length) {
  const std::uint64_t distance = distance_of(path.context, length);
  queue_[{saturating_sum(distance, distances_.at_least(path.end)), distance}].push_back(path);
}

void PathSearch::offer(Path path, std::uint64_t length) {
  if (has_room(path) && paths_.offer(path.context, path.end, length)) enqueue(path, length);
}

void PathSearch::go_on(Path path, std::uint64_t length) {
  bool has_call = false, has_return = false;
  graph_.for_each_from(path.end, [&](Index /*number*/, const Arc& arc) {
    ++steps_;
    has_call |= arc.kind == EdgeKind::call;
    has_return |= arc.kind == EdgeKind::ret;
    const std::optional<Index> next = after(path.context, arc.kind);
    if (!next || distances_.at_least(arc.to) == no_index) return;
    offer({*next, arc.to}, saturating_sum(length, length_of(arc)));
  });
  // This comes first, since enter() takes every final path to have left.
  if (has_return && !is_outer(path.context)) leave(path, length);
  if (has_call && matching_ != Matching::any) make_calls(path, length);
}

void PathSearch::make_calls(Path path, std::uint64_t length) {
  Index& known = callers_[path.end];
  const bool is_nearest = known == no_index;
  if (is_nearest) {
    known = static_cast<Index>(waiting_.size());
    waiting_.emplace_back();
  }
  const Index caller = known;
  summaries_.for_each_in(caller, [&](Index end, std::uint64_t summary) {
    ++steps_;
    offer({path.context, end}, saturating_sum(length, summary));
  });
  waiting_[caller].push_back(path.context);
  if (!is_nearest) return;
  const std::uint64_t distance = saturating_sum(distance_of(path.context, length), 1);
  graph_.for_each_from(path.end, [&](Index number, const Arc& arc) {
    if (arc.kind == EdgeKind::call) enter(number, distance);
  });
}

void PathSearch::enter(Index call, std::uint64_t distance) {
  const Arc arc = graph_.arc(call);
  const std::span<const SitedArc> returns = at_site(graph_.returns(), arc.site);
  if (returns.empty() || distances_.at_least(arc.to) == no_index) return;
  Index context = context_from(arc.to);
  if (context == no_index) context = add_entry(arc.to, distance);
  Entry& entry = entry_of(context);
  if (distance < entry.distance) {  // which happens only before its first path is taken
    entry.distance = distance;
    enqueue({context, arc.to}, 0);
  }
  for_each_return(context, returns, [&](const SitedArc& back) {
    add_summary(arc, find({context, back.from}).length, graph_.arc(back.number));
  });
}

Index PathSearch::add_entry(Index entry, std::uint64_t distance) {
  const Index context = checked_index(outer_contexts_ + entries_.size(), "entries");
  entry_contexts_[entry] = context;
  entries_.push_back({distance});
  graph_.for_each_into(entry, [&](Index number, const Arc& arc) {
    if (arc.kind == EdgeKind::call) calls_.items.push_back({arc.site, arc.from, number});
  });
  std::sort(calls_.items.begin() + calls_.starts.back(), calls_.items.end());
  calls_.end_row();
  offer({context, entry}, 0);
  return context;
}

void PathSearch::leave(Path inside, std::uint64_t length) {
  entry_of(inside.context).exits.push_back(inside.end);
  const std::span<const SitedArc> calls = calls_.row(inside.context - outer_contexts_);
  // It goes through the shorter list, since either can be very long.
  if (calls.size() < graph_.count_from(inside.end)) {
    for (const SitedArc& call : calls) {
      for (const SitedArc& back : from_vertex(graph_.returns(), call.site, inside.end)) {
        add_summary(graph_.arc(call.number), length, graph_.arc(back.number));
      }
    }
    return;
  }
  graph_.for_each_from(inside.end, [&](Index /*number*/, const Arc& back) {
    if (back.kind != EdgeKind::ret) return;
    for (const SitedArc& call : at_site(calls, back.site)) {
      add_summary(graph_.arc(call.number), length, back);
    }
  });
}

void PathSearch::add_summary(const Arc& call, std::uint64_t inside, const Arc& back) {
  ++steps_;
  const Index caller = callers_.find(call.from);
  if (caller == no_index || distances_.at_least(back.to) == no_index) return;
  const std::uint64_t summary = length_of(call, inside, back);
  if (!summaries_.offer(caller, back.to, summary)) return;
  for (const Index context : waiting_[caller]) {
    ++steps_;
    offer({context, back.to}, saturating_sum(find({context, call.from}).length, summary));
  }
}

}  // namespace sluice::verify
