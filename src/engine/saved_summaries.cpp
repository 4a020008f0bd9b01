#include "engine/saved_summaries.hpp"

#include <algorithm>

#include "model/listed_vertices.hpp"

namespace sluice {
namespace {

/// The records of one saving are numbered, and the last one's range runs on to the end of this.
constexpr Range all_records{0, ~std::uint64_t{0}};
constexpr std::uint64_t findings_per_record = items_per_piece / 16;  // of up to 64 edges each

/// By local id.
std::vector<VertexId> vertex_ids(const Engine& engine, const LocalIds& vertices) {
  struct Placed {
    VertexId vertex;
    Slot slot;
  };
  std::vector<VertexId> ids(vertices.owned());
  const Range own = engine.vertices->own_ids();
  in_pieces(engine.grid.world, own.size(), [&](Range piece) {
    std::vector<Placed> placed;
    placed.reserve(piece.size());
    for (VertexId vertex = own.begin + piece.begin; vertex < own.begin + piece.end; ++vertex) {
      placed.push_back({vertex, engine.placement.slot(vertex)});
    }
    const auto shard_of = [&](const Placed& it) { return vertices.shard_of(it.slot); };
    for (const auto [vertex, slot] : engine.grid.deliver<Placed>(placed, shard_of)) {
      ids[vertices.of_owned(slot)] = vertex;
    }
  });

  std::vector<Slot> ghosts;
  for (Index id = vertices.owned(); id < vertices.size(); ++id) ghosts.push_back(vertices.slot(id));
  engine.grid.among_sharers([&] {
    const std::vector<VertexId> of_ghosts = ask<Slot>(
        engine.grid.sharers, ghosts, [&](Slot slot) { return vertices.shard_of(slot); },
        [&](Slot slot) { return ids[vertices.of_owned(slot)]; });
    ids.insert(ids.end(), of_ghosts.begin(), of_ghosts.end());
  });
  return ids;
}

struct SlotArc {
  Slot from, to;
};

/// The arcs from one vertex come together, and are packed 64 to a finding.
void add_findings(std::span<const SlotArc> arcs, LocalIds& vertices, std::vector<Finding>& all) {
  std::vector<Index> targets;
  for (auto arc = arcs.begin(); arc != arcs.end(); targets.clear()) {
    const Slot from = arc->from;
    for (; arc != arcs.end() && arc->from == from; ++arc) targets.push_back(vertices.of(arc->to));
    std::sort(targets.begin(), targets.end());
    for (const Index to : targets) {
      const Finding next = Finding::summary(vertices.of_owned(from), to);
      if (!all.empty() && all.back().vertex == next.vertex && all.back().group == next.group) {
        all.back().bits |= next.bits;
      } else {
        all.push_back(next);
      }
    }
  }
}

}  // namespace

void save_summaries(const Engine& engine, const LocalIds& vertices,
                    std::span<const Finding> summaries) {
  const Communicator& world = engine.grid.world;
  Journal& journal = *engine.journal;
  // Another grid lists them in another order, so what is left of an earlier saving cannot help.
  if (world.is_root()) journal.discard(Topic::summaries);

  const std::vector<VertexId> ids = vertex_ids(engine, vertices);
  std::vector<std::uint64_t> pairs;
  std::uint64_t number = 0;
  const auto save = [&](Range piece) {
    pairs.clear();
    for (const Finding& found : summaries.subspan(piece.begin, piece.size())) {
      found.for_each_target([&](Index to) {
        pairs.push_back(ids[found.vertex]);
        pairs.push_back(ids[to]);
      });
    }
    if (world.size() > 1) pairs = gather<std::uint64_t>(world, pairs).items;
    if (world.is_root()) journal.append(Topic::summaries, {{number, number + 1}, 2, pairs});
    ++number;
  };
  in_turns(world, engine.grid.query_shard() == 0 ? summaries.size() : 0, save, findings_per_record);
  if (!world.is_root()) return;
  journal.append(Topic::summaries, {{number, all_records.end}, 2, {}});
  journal.mark_progress();
}

std::optional<std::vector<Finding>> load_summaries(const Engine& engine, LocalIds& vertices) {
  const Communicator& world = engine.grid.world;
  Journal& journal = *engine.journal;
  std::vector<std::size_t> records;
  if (world.is_root() && journal.covers(Topic::summaries, all_records)) {
    records = journal.find(Topic::summaries, all_records);
  }
  const std::uint64_t count = max_over(world, records.size());
  if (count == 0) return std::nullopt;

  std::vector<Finding> summaries;
  for (std::uint64_t i = 0; i < count; ++i) {
    std::span<const VertexId> ends;
    if (world.is_root()) ends = journal.read(Topic::summaries, records[i]).words;
    check_vertices(*engine.vertices, ends);
    const std::vector<Slot> slots = engine.placement.open_slots(ends);
    std::vector<SlotArc> arcs;
    for (std::size_t at = 0; at + 1 < slots.size(); at += 2) {
      arcs.push_back({slots[at], slots[at + 1]});
    }
    const auto shard_of = [&](const SlotArc& arc) { return vertices.shard_of(arc.from); };
    add_findings(engine.grid.deliver<SlotArc>(arcs, shard_of), vertices, summaries);
  }
  return summaries;
}

}  // namespace sluice
