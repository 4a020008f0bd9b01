#include "verify/paths/retrace.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "verify/paths/search_limit.hpp"

namespace sluice::verify {

Index Retracer::add(Path path) {
  const auto is_missing = [&](Path part) { return indices_.find(part) == no_index; };
  // Paths can be too long, and calls too deep, for recursion.
  std::vector<std::pair<Path, std::optional<LastHop>>> pending;
  const auto begin = [&](Path part) { pending.emplace_back(part, choose_last_hop(part)); };
  if (is_missing(path)) begin(path);
  while (!pending.empty()) {
    check_search(0);
    const auto [part, hop] = pending.back();
    if (hop && is_missing(hop->before)) {
      begin(hop->before);
    } else if (hop && hop->is_matched_call() && is_missing(hop->inside)) {
      begin(hop->inside);
    } else {
      table_.push_back(hop ? join(*hop) : ChosenPath{part});
      indices_[part] = checked_index(table_.size() - 1, "partial paths");
      pending.pop_back();
    }
  }
  return indices_.find(path);
}

std::optional<LastHop> Retracer::choose_last_hop(Path path) {
  const LengthTable::Known whole = search_.find(path);
  std::optional<LastHop> best;
  if (whole.length == 0) return best;
  last_hops_.for_each(path, [&](const LastHop& hop) {
    if (adds_up(hop, whole) && (!best || wins_tie(hop, *best))) best = hop;
  });
  return best;
}

// Uncountable lengths add up in any order, so precedes() has to keep a path out of its own parts.
bool Retracer::adds_up(const LastHop& hop, const LengthTable::Known& whole) const {
  const LengthTable::Known before = search_.find(hop.before);
  if (!before.precedes(whole)) return false;
  const Arc arc = search_.graph().arc(hop.arc);
  if (!hop.is_matched_call()) {
    return saturating_sum(before.length, search_.length_of(arc)) == whole.length;
  }
  const LengthTable::Known inside = search_.find(hop.inside);
  const std::uint64_t call =
      search_.length_of(arc, inside.length, search_.graph().arc(hop.arc_back));
  return inside.precedes(whole) && saturating_sum(before.length, call) == whole.length;
}

bool Retracer::wins_tie(const LastHop& hop, const LastHop& rival) const {
  const auto order = [&graph = search_.graph()](const LastHop& it) {
    const Index last_arc = it.is_matched_call() ? it.arc_back : it.arc;
    return std::tuple(graph.arc(it.arc), graph.arc(last_arc), it.before.context);
  };
  return order(hop) < order(rival);
}

ChosenPath Retracer::join(const LastHop& hop) const {
  const Index before = indices_.find(hop.before);
  ChosenPath joined = table_[before];
  joined.before = before;
  joined.last = {hop.arc, indices_.find(hop.inside), hop.arc_back};
  const auto add_part = [&](std::uint64_t arcs, std::uint64_t tolls, std::uint32_t highest_toll) {
    joined.arcs = saturating_sum(joined.arcs, arcs);
    joined.tolls = saturating_sum(joined.tolls, tolls);
    joined.highest_toll = std::max(joined.highest_toll, highest_toll);
  };
  const auto add_arc = [&](Index number) {
    const std::uint32_t toll = search_.toll_at(search_.graph().arc(number).to);
    add_part(1, toll, toll);
  };
  add_arc(hop.arc);
  if (hop.is_matched_call()) {
    const ChosenPath& inside = table_[joined.last.inside];
    add_part(inside.arcs, inside.tolls, inside.highest_toll);
    add_arc(hop.arc_back);
  }
  return joined;
}

}  // namespace sluice::verify
