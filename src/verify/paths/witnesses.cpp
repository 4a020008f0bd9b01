#include "verify/paths/witnesses.hpp"

#include "verify/paths/unfold.hpp"

namespace sluice::verify {

WitnessEdge Witnesses::edge_of(const Arc& arc) const {
  const Arc edge = graph_.is_backward() ? reversed(arc) : arc;
  return {edge.from, edge.to, edge.kind, has_site(edge.kind) ? sites_[edge.site] : ""};
}

std::vector<std::vector<QueryWitness>> Witnesses::of(const Nearest& found,
                                                     std::uint64_t max_edges) const {
  std::vector<std::vector<QueryWitness>> by_goal(found.by_goal.size());
  for (std::size_t goal = 0; goal < by_goal.size(); ++goal) {
    for (const Index path : found.by_goal[goal]) {
      by_goal[goal].push_back(of(found.paths, path, max_edges));
    }
  }
  return by_goal;
}

QueryWitness Witnesses::of(const PathTable& paths, Index path, std::uint64_t max_edges) const {
  Witness witness{paths[path].arcs, {}};
  const bool too_long = witness.length > max_edges || witness.length == uncountable;
  for (const auto& [arc, folded, depth] : unfold(graph_, paths, path, {too_long, max_edges})) {
    WitnessEdge& edge = witness.edges.emplace_back(edge_of(arc));
    edge.depth = depth;
    edge.folded = folded;
  }
  return {paths[path].start.context / 2, paths[path].start.end, std::move(witness)};
}

}  // namespace sluice::verify
