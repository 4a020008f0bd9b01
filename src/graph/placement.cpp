#include "graph/placement.hpp"

#include <utility>

#include "parallel/routing.hpp"

namespace sluice {

Placement::Placement(const NameTable& vertices, std::vector<Slot> own_slots,
                     const ListedVertices& barriers, int graph_shards)
    : ranks_(vertices.ranks()),
      holders_(vertices.blocks()),
      shards_(Blocks::even(vertices.size(), graph_shards)),
      own_(vertices.own_ids()),
      slots_(std::move(own_slots)),
      barred_(own_.size()) {
  for (const VertexId barrier : barriers.own) barred_[barrier - own_.begin] = true;
}

std::vector<Slot> Placement::open_slots(std::span<const VertexId> vertices) const {
  return ask(
      ranks_, vertices, [&](VertexId vertex) { return holders_.owner(vertex); },
      [&](VertexId vertex) { return open_slot(vertex); });
}

}  // namespace sluice
