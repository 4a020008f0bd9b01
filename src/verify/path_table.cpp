#include "verify/path_table.hpp"

#include <bit>
#include <tuple>

namespace sluice::verify {

Index PathTable::take_shortest() {
  while (!queue_.empty()) {
    const auto shortest = queue_.begin();
    const std::uint64_t length = shortest->first;
    const Index path = shortest->second.back();
    shortest->second.pop_back();
    if (shortest->second.empty()) queue_.erase(shortest);
    if (paths_[path].length == length) return path;  // or else it was shortened, and taken then
  }
  return no_index;
}

std::vector<Hop> PathTable::hops_back(Index path) const {
  std::vector<Hop> hops;
  for (; paths_[path].before != no_index; path = paths_[path].before) {
    hops.push_back(paths_[path].last);
  }
  return hops;
}

void PathTable::offer(const Path& path) {
  Index& slot = slots_[slot_of(path.context, path.end)];
  if (slot != no_index) {
    Path& known = paths_[slot];
    if (path.length < known.length) queue_[path.length].push_back(slot);
    if (path.length < known.length || wins_tie(path, known)) known = path;
    return;
  }
  slot = checked_index(paths_.size(), "partial paths");
  paths_.push_back(path);
  queue_[path.length].push_back(slot);
  if (2 * paths_.size() <= slots_.size()) return;
  slots_.assign(2 * slots_.size(), no_index);
  for (Index i = 0; i < paths_.size(); ++i) slots_[slot_of(paths_[i].context, paths_[i].end)] = i;
}

// A path is longer than each of its parts, so all its rivals are offered before it is taken. That
// fails for uncountable ones: to replace one of those could make it a part of itself.
bool PathTable::wins_tie(const Path& path, const Path& rival) const {
  if (path.length != rival.length || path.length == 0 || path.length == uncountable) return false;
  const auto key = [&](const Path& of) {
    return std::tuple(of.last.arc, of.last.arc_back, paths_[of.before].context);
  };
  return key(path) < key(rival);
}

std::size_t PathTable::slot_of(Index context, Index end) const {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const std::uint64_t mask = slots_.size() - 1;
  std::size_t slot = (std::uint64_t{context} << 32 | end) * golden_ratio >> std::countl_zero(mask);
  for (; slots_[slot] != no_index; slot = (slot + 1) & mask) {
    const Path& path = paths_[slots_[slot]];
    if (path.context == context && path.end == end) break;
  }
  return slot;
}

}  // namespace sluice::verify
