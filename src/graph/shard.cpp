#include "graph/shard.hpp"

#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "parallel/routing.hpp"
#include "threads/threads.hpp"

namespace sluice {
namespace {

Edge reversed(const Edge& edge) {
  EdgeKind kind = edge.kind();
  if (has_site(kind)) kind = kind == EdgeKind::call ? EdgeKind::ret : EdgeKind::call;
  return {edge.to, edge.from, Edge::label_of(kind, edge.site())};
}

/// Calls `use(edge)` with the edge as it runs from slot `from` to slot `to`, unless one is barred.
template <class Use>
void place(const Edge& edge, Slot from, Slot to, bool backward, Use use) {
  if (from == no_slot || to == no_slot) return;
  const Edge placed{from, to, edge.label};
  use(backward ? reversed(placed) : placed);
}

/// By kind of edge.
using Counts = std::array<std::uint64_t, 4>;

std::uint64_t& count_of(Counts& counts, const Edge& edge) {
  return counts[static_cast<std::size_t>(edge.kind())];
}

void make_room(Shard& shard, const Counts& counts) {
  checked_index(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}), "edges");
  shard.flows.resize(counts[static_cast<std::size_t>(EdgeKind::flow)]);
  shard.calls.resize(counts[static_cast<std::size_t>(EdgeKind::call)]);
  shard.returns.resize(counts[static_cast<std::size_t>(EdgeKind::ret)]);
  shard.jumps.resize(counts[static_cast<std::size_t>(EdgeKind::jump)]);
}

/// Stores a placed edge, at the `next` place for its kind.
void store(Shard& shard, const Edge& edge, Counts& next) {
  const Index from = shard.vertices.of_owned(edge.from), to = shard.vertices.of(edge.to);
  const std::uint64_t at = count_of(next, edge)++;
  if (has_site(edge.kind())) {
    (edge.kind() == EdgeKind::call ? shard.calls : shard.returns)[at] = {from, to, edge.site()};
  } else {
    (edge.kind() == EdgeKind::flow ? shard.flows : shard.jumps)[at] = {from, to};
  }
}

/// For edges that stay on this rank. There are no ghosts to number, so all its threads can help.
void store_all(Shard& shard, std::span<const Edge> edges, const Placement& placement,
               bool backward) {
  const Stretches stretches(edges.size());
  std::vector<Counts> firsts(stretches.size());
  const auto in_each_stretch = [&](auto use) {
    for_each_task(stretches.size(), [&](std::size_t stretch) {
      Counts counts = firsts[stretch];
      for (const Edge& edge : edges.subspan(stretches[stretch].begin, stretches[stretch].size())) {
        place(edge, placement.open_slot(edge.from), placement.open_slot(edge.to), backward,
              [&](const Edge& placed) { use(placed, counts); });
      }
      firsts[stretch] = counts;
    });
  };
  in_each_stretch([](const Edge& edge, Counts& counts) { ++count_of(counts, edge); });
  Counts total{};
  for (Counts& counts : firsts) {
    for (std::size_t kind = 0; kind < total.size(); ++kind) {
      total[kind] += std::exchange(counts[kind], total[kind]);
    }
  }
  make_room(shard, total);
  in_each_stretch([&](const Edge& edge, Counts& next) { store(shard, edge, next); });
}

/// Collective over the crew, whose members have each numbered the ghosts of their own part.
void leave_ghosts_to_leader(const Grid& grid, const Placement& placement, Shard& part) {
  const LocalIds own = std::exchange(part.vertices, {placement.shards(), grid.graph_shard()});
  std::vector<Slot> ghosts;
  for (Index id = own.owned(); id < own.size(); ++id) ghosts.push_back(own.slot(id));
  const std::vector<Index> ids = ask<Slot>(
      grid.crew.members(), ghosts, [](Slot /*slot*/) { return 0; },
      [&](Slot slot) { return part.vertices.of(slot); });
  const auto renumber = [&](auto& arcs) {
    for (auto& arc : arcs) arc.to = arc.to < own.owned() ? arc.to : ids[arc.to - own.owned()];
  };
  renumber(part.flows);
  renumber(part.jumps);
  renumber(part.calls);
  renumber(part.returns);
}

}  // namespace

void place_edges(const Communicator& world, std::span<const Edge> own_edges,
                 const Placement& placement, bool backward,
                 const std::function<void(std::span<const Edge>)>& use) {
  in_pieces(world, own_edges.size(), [&](Range piece) {
    const std::span<const Edge> edges = own_edges.subspan(piece.begin, piece.size());
    std::vector<VertexId> targets(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) targets[i] = edges[i].to;
    const Buffer<Slot> slots = placement.open_slots(targets);

    std::vector<Edge> placed;
    placed.reserve(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      place(edges[i], placement.open_slot(edges[i].from), slots[i], backward,
            [&](const Edge& edge) { placed.push_back(edge); });
    }
    use(placed);
  });
}

Shard make_shard(const Grid& grid, std::span<const Edge> own_edges, const Placement& placement,
                 bool backward) {
  Shard shard{LocalIds(placement.shards(), grid.graph_shard()), {}, {}, {}, {}};
  if (grid.world.size() == 1 || (grid.is_one_crew() && placement.is_identity())) {
    store_all(shard, own_edges, placement, backward);
    return shard;
  }

  const auto shard_of = [&](const Edge& edge) { return placement.shards().owner(edge.from); };
  Counts next{};
  place_edges(grid.world, own_edges, placement, backward, [&](std::span<const Edge> placed) {
    const Buffer<Edge> arrived =
        grid.deliver(group_by(grid.graph_shards(), placed, shard_of).spans());
    Counts total = next;
    for (const Edge& edge : arrived) ++count_of(total, edge);
    make_room(shard, total);
    for (const Edge& edge : arrived) store(shard, edge, next);
  });
  if (!grid.crew.is_alone()) grid.in_crews([&] { leave_ghosts_to_leader(grid, placement, shard); });
  return shard;
}

}  // namespace sluice
