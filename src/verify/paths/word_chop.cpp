// The paths that spell words are the same-level paths of the product, so this is a chop of that.
#include "verify/paths/word_chop.hpp"

#include <unordered_map>

#include "verify/paths/chop.hpp"
#include "verify/paths/search_limit.hpp"

namespace sluice::verify {
namespace {

using product::Node;

/// The nodes that steps lead to from a start, which is node 0, at vertices that lead to the goal.
struct Corridor {
  Corridor(const product::Steps& steps, const Distances& distances, const Node& start)
      : nodes{start}, numbers{{start, 0}} {
    // With the search of it that follows, and room for the lists to double.
    constexpr std::uint64_t bytes_per_item = 128;
    std::vector<product::Step> next;
    for (Index from = 0; from < nodes.size(); ++from) {
      check_search(bytes_per_item * (nodes.size() + edges.size()));
      steps.list(nodes[from], next);
      for (const product::Step& step : next) {
        if (distances.at_least(Index(step.to.vertex)) == no_index || !steps.is_of_use(step.to))
          continue;
        const auto [found, is_new] =
            numbers.try_emplace(step.to, checked_index(nodes.size(), "nodes of the product"));
        if (is_new) nodes.push_back(step.to);
        edges.push_back({from, found->second, Edge::label_of(step.kind, step.site)});
        arcs.push_back(step.arc);
      }
    }
  }

  std::vector<Node> nodes;
  std::unordered_map<Node, Index, product::NodeHash> numbers;
  std::vector<Edge> edges;
  std::vector<const product::Arc*> arcs;  // by edge; see product::Step
};

}  // namespace

std::optional<std::vector<WordPath::Crossed>> find_word_chop(const product::Steps& steps,
                                                             Distances& distances, VertexId from,
                                                             VertexId to) {
  if (!steps.is_of_use(steps.start_at(from))) return std::nullopt;
  distances.widen(uncountable);
  const Corridor corridor(steps, distances, steps.start_at(from));
  const auto goal = corridor.numbers.find(steps.answer_at(to));
  if (goal == corridor.numbers.end()) return std::nullopt;

  const SearchGraph graph(corridor.nodes.size(), corridor.edges, false);
  Distances to_goal(graph);
  to_goal.restart({&goal->second, 1}, {});
  const auto edges = find_chop(graph, to_goal, Matching::same_level, 0, goal->second);
  if (!edges) return std::nullopt;
  std::vector<WordPath::Crossed> crossed;
  for (const Index edge : *edges) {
    if (const product::Arc* const arc = corridor.arcs[edge]) {
      crossed.push_back({corridor.nodes[corridor.edges[edge].from].vertex, *arc});
    }
  }
  return crossed;
}

}  // namespace sluice::verify
