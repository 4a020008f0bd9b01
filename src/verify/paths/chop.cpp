// A search from the start, run to its end, has a path for every context and vertex that an allowed
// path can be in. Going back from the goal through every way in which those paths could have been
// made then meets just the arcs of whole allowed paths, also inside callees. This is the precise
// chopping of Reps and Rosay (FSE 1995), on the part of the graph that the search has seen.
#include "verify/paths/chop.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "verify/paths/last_hops.hpp"
#include "verify/paths/search_limit.hpp"

namespace sluice::verify {
namespace {

/// No value if the search has no path to the goal.
std::optional<std::vector<Index>> arcs_behind(const PathSearch& search, Index goal) {
  PathMap seen;
  std::vector<Path> open;
  const auto need = [&](Path path) {
    if (std::exchange(seen[path], 0) == no_index) open.push_back(path);
  };
  for (const Stage stage : {may_return, in_call}) {
    if (const Path path{outer_context(0, stage), goal}; search.find(path).is_final) need(path);
  }
  if (open.empty()) return std::nullopt;

  LastHops last_hops(search);
  std::unordered_set<Index> arcs;
  while (!open.empty()) {
    check_search(0);
    const Path path = open.back();
    open.pop_back();
    last_hops.for_each(path, [&](const LastHop& hop) {
      need(hop.before);
      arcs.insert(hop.arc);
      if (!hop.is_matched_call()) return;
      need(hop.inside);
      arcs.insert(hop.arc_back);
    });
  }
  std::vector<Index> sorted(arcs.begin(), arcs.end());
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

}  // namespace

std::optional<std::vector<Index>> find_chop(const SearchGraph& graph, Distances& distances,
                                            Matching matching, Index from, Index to) {
  const PathSearch whole =
      search_from_both_ends(distances, [&](std::uint64_t steps) -> std::optional<PathSearch> {
        PathSearch search(graph, distances, matching, {{from}}, 1);
        while (search.take()) {
          if (search.steps() > steps) return std::nullopt;
        }
        return search;
      });
  return arcs_behind(whole, to);
}

}  // namespace sluice::verify
