#include "verify/paths/unfold.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

namespace sluice::verify {
namespace {

/// Last hop first.
std::vector<Hop> hops_back(const PathTable& paths, Index path) {
  std::vector<Hop> hops;
  for (; paths[path].before != no_index; path = paths[path].before) {
    hops.push_back(paths[path].last);
  }
  return hops;
}

/// Without the insides of matched calls.
std::uint64_t count_arcs(const std::vector<Hop>& hops) {
  return hops.size() + std::count_if(hops.begin(), hops.end(),
                                     [](const Hop& hop) { return hop.is_matched_call(); });
}

/// Between jumps. A stretch starts deep enough for all the returns that match no call of its own.
void set_depths(std::span<ListedArc> stretch) {
  std::uint64_t depth = 0, open_calls = 0;
  for (const ListedArc& listed : stretch) {
    if (listed.arc.kind == EdgeKind::call) ++open_calls;
    if (listed.arc.kind != EdgeKind::ret) continue;
    if (open_calls == 0) {
      ++depth;
    } else {
      --open_calls;
    }
  }
  for (ListedArc& listed : stretch) {
    if (listed.arc.kind == EdgeKind::ret) --depth;
    listed.depth = depth;
    if (listed.arc.kind == EdgeKind::call) ++depth;
  }
}

}  // namespace

std::vector<ListedArc> unfold(const SearchGraph& graph, const PathTable& paths, Index path,
                              const Folding& folding) {
  std::vector<ListedArc> list;
  std::vector<Hop> pending = hops_back(paths, path);
  std::uint64_t promised = count_arcs(pending);  // listed or pending
  std::unordered_set<Index> seen;
  while (!pending.empty()) {
    const Hop hop = pending.back();
    pending.pop_back();
    list.push_back({graph.arc(hop.arc)});
    if (!hop.is_matched_call()) continue;
    pending.push_back({hop.arc_back});
    list.back().folded = paths[hop.inside].arcs;
    if (promised > folding.max_arcs) continue;
    if (folding.repeats && !seen.insert(hop.inside).second) continue;
    const std::vector<Hop> inside = hops_back(paths, hop.inside);
    promised += count_arcs(inside);
    if (promised > folding.max_arcs) continue;
    list.back().folded = 0;
    pending.insert(pending.end(), inside.begin(), inside.end());
  }

  for (auto begin = list.begin(), end = begin; begin != list.end(); begin = end) {
    end = std::find_if(begin + 1, list.end(),
                       [](const ListedArc& listed) { return listed.arc.kind == EdgeKind::jump; });
    set_depths({begin, end});
  }
  return list;
}

}  // namespace sluice::verify
