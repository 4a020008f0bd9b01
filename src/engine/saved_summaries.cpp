#include "engine/saved_summaries.hpp"

#include <algorithm>

#include "model/graph_data.hpp"

namespace sluice {
namespace {

/// The records of one saving are numbered, and the last one's range runs on to the end of this.
constexpr Range all_records{0, ~std::uint64_t{0}};
constexpr std::uint64_t bridges_per_record = items_per_piece / 16;

/// By local id, on the leaders. It is empty with one graph shard, whose local ids are vertex ids.
std::vector<VertexId> vertex_ids(const Engine& engine, const LocalIds& vertices) {
  const Grid& grid = engine.grid;
  if (grid.graph_shards() == 1) return {};
  struct Placed {
    VertexId vertex;
    Slot slot;
  };
  std::vector<VertexId> ids(grid.crew.is_leader() ? vertices.owned() : 0);
  const Range own = engine.vertices->own_ids();
  in_pieces(engine.grid.world, own.size(), [&](Range piece) {
    std::vector<Placed> placed;
    placed.reserve(piece.size());
    for (VertexId vertex = own.begin + piece.begin; vertex < own.begin + piece.end; ++vertex) {
      placed.push_back({vertex, engine.placement.slot(vertex)});
    }
    const auto shard_of = [&](const Placed& it) { return vertices.shard_of(it.slot); };
    const Parcels<Placed> by_shard = group_by<Placed>(grid.graph_shards(), placed, shard_of);
    for (const auto [vertex, slot] : grid.deliver_to_leaders(by_shard.spans())) {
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

/// The words of a record's bridges. Release 0.1 saved the two ends of each summary edge instead,
/// with the edges from one vertex together.
Bridges::Words words_of(Topic topic, std::span<const std::uint64_t> saved) {
  if (topic == Topic::bridges) return {saved.begin(), saved.end()};
  Bridges::Words words;
  for (std::size_t at = 0; at + 1 < saved.size(); at += 2) {
    if (at == 0 || saved[at - 2] != saved[at]) words.push_back(2 * saved[at]);
    words.push_back(2 * saved[at + 1] + 1);
  }
  return words;
}

/// Collective. Adds rank 0's bridges between vertex ids to the shards of their sources.
void deliver(const Engine& engine, Bridges::Words words, LocalIds& vertices, Bridges& bridges) {
  std::vector<VertexId> ends(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) ends[i] = words[i] / 2;
  check_vertices(*engine.vertices, ends);
  const Buffer<Slot> slots = engine.placement.open_slots(ends);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = 2 * slots[i] + words[i] % 2;

  const Grid& grid = engine.grid;
  const std::vector<Bridges::Words> parts = split_by_shard(words, vertices, grid.graph_shards());
  bridges.add(grid.deliver_to_leaders<std::uint64_t>({parts.begin(), parts.end()}), vertices);
}

}  // namespace

void save_summaries(const Engine& engine, const LocalIds& vertices, const Bridges& bridges) {
  const Communicator& world = engine.grid.world;
  Journal& journal = *engine.journal;
  // Another grid lists them in another order, so what is left of an earlier saving cannot help.
  if (world.is_root()) {
    journal.discard(Topic::bridges);
    journal.discard(Topic::summaries);
  }

  const std::vector<VertexId> ids = vertex_ids(engine, vertices);
  std::uint64_t number = 0;
  const auto save = [&](Range piece) {
    Bridges::Words words;
    for (auto bridge = Index(piece.begin); bridge < piece.end; ++bridge) {
      bridges.spell(
          bridge, [&](Index id) { return ids.empty() ? id : ids[id]; }, words);
    }
    if (world.size() > 1) words = gather<std::uint64_t>(world, words).items;
    if (world.is_root()) journal.append(Topic::bridges, {{number, number + 1}, 1, words});
    ++number;
  };
  in_turns(world, engine.grid.replica() == 0 ? bridges.count() : 0, save, bridges_per_record);
  if (!world.is_root()) return;
  journal.append(Topic::bridges, {{number, all_records.end}, 1, {}});
  journal.mark_progress();
}

std::optional<Bridges> load_summaries(const Engine& engine, LocalIds& vertices) {
  const Communicator& world = engine.grid.world;
  Journal& journal = *engine.journal;
  for (const Topic topic : {Topic::bridges, Topic::summaries}) {
    std::vector<std::size_t> records;
    if (world.is_root() && journal.covers(topic, all_records))
      records = journal.find(topic, all_records);
    const std::uint64_t count = max_over(world, records.size());
    if (count == 0) continue;

    Bridges bridges;
    for (std::uint64_t i = 0; i < count; ++i) {
      std::span<const std::uint64_t> saved;
      if (world.is_root()) saved = journal.read(topic, records[i]).words;
      deliver(engine, words_of(topic, saved), vertices, bridges);
    }
    return bridges;
  }
  return std::nullopt;
}

}  // namespace sluice
