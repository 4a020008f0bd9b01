#include "graph/shard.hpp"

#include <vector>

#include "parallel/routing.hpp"

namespace sluice {
namespace {

Edge reversed(const Edge& edge) {
  EdgeKind kind = edge.kind();
  if (has_site(kind)) kind = kind == EdgeKind::call ? EdgeKind::ret : EdgeKind::call;
  return {edge.to, edge.from, Edge::label_of(kind, edge.site())};
}

std::vector<Edge> place(std::span<const Edge> edges, const Placement& placement, bool backward) {
  std::vector<VertexId> targets(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) targets[i] = edges[i].to;
  targets = placement.open_slots(targets);

  std::vector<Edge> placed;
  placed.reserve(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Edge edge{placement.open_slot(edges[i].from), targets[i], edges[i].label};
    if (edge.from == no_slot || edge.to == no_slot) continue;
    placed.push_back(backward ? reversed(edge) : edge);
  }
  return placed;
}

void add(Shard& shard, const Edge& edge) {
  const Index from = shard.vertices.of_owned(edge.from);
  const Index to = shard.vertices.of(edge.to);
  switch (edge.kind()) {
    case EdgeKind::flow:
      return shard.flows.push_back({from, to});
    case EdgeKind::jump:
      return shard.jumps.push_back({from, to});
    case EdgeKind::call:
      return shard.calls.push_back({from, to, edge.site()});
    case EdgeKind::ret:
      return shard.returns.push_back({from, to, edge.site()});
  }
}

}  // namespace

void place_edges(const Communicator& world, std::span<const Edge> own_edges,
                 const Placement& placement, bool backward,
                 const std::function<void(std::span<const Edge>)>& use) {
  in_pieces(world, own_edges.size(), [&](Range piece) {
    use(place(own_edges.subspan(piece.begin, piece.size()), placement, backward));
  });
}

Shard make_shard(const Grid& grid, std::span<const Edge> own_edges, const Placement& placement,
                 bool backward) {
  Shard shard{LocalIds(placement.shards(), grid.graph_shard()), {}, {}, {}, {}};
  const auto shard_of = [&](const Edge& edge) { return placement.shards().owner(edge.from); };
  place_edges(grid.world, own_edges, placement, backward, [&](std::span<const Edge> placed) {
    for (const Edge& edge : grid.deliver<Edge>(placed, shard_of)) add(shard, edge);
  });
  return shard;
}

}  // namespace sluice
