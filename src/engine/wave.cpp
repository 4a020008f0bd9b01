#include "engine/wave.hpp"

#include <algorithm>

#include "parallel/routing.hpp"

namespace sluice {
namespace {

struct Seed {
  RemoteRow row;
  HubSet hubs;
};

/// Collective over the sharers, who all give the same slots.
std::vector<Seed> locate(const Engine& engine, std::span<const Slot> slots) {
  const Blocks& shards = engine.placement.shards();
  const int shard = engine.grid.graph_shard();
  const Range own = shards.of(shard);
  std::vector<Seed> found;
  for (const Slot slot : slots) {
    if (!own.contains(slot)) continue;
    const Index row = engine.seed_row[slot - own.begin];
    found.push_back({{shard, row}, engine.hubs_below[row]});
  }
  Parcels<Seed> answers = all_gather<Seed>(engine.grid.sharers, found);
  found.clear();
  for (const Slot slot : slots)
    found.push_back(answers.items[answers.starts[shards.owner(slot)]++]);
  return found;
}

}  // namespace

QuerySource::QuerySource(const Engine& engine, const Queries& own)
    : engine_(engine), own_(own), holders_(Blocks::of_sizes(engine.grid.world, own.size())) {}

std::uint64_t QuerySource::wave_count() const {
  return divide_up(holders_.total(), engine_.plan.wave_queries);
}

Wave QuerySource::wave(std::uint64_t number) const {
  const Communicator& world = engine_.grid.world;
  const std::uint64_t length = engine_.plan.wave_queries;
  Wave wave{Range{0, holders_.total()}.overlap({number * length, (number + 1) * length}), {}, {}};
  const Range held = holders_.of(world.rank());
  const Range mine = held.overlap(wave.queries);

  std::vector<VertexId> vertices;
  std::vector<Index> counts;
  for (std::uint64_t query = mine.begin; query < mine.end; ++query) {
    const std::span<const VertexId> seeds = own_.seeds(query - held.begin);
    vertices.insert(vertices.end(), seeds.begin(), seeds.end());
    counts.push_back(checked_index(seeds.size(), "seeds"));
  }
  std::vector<Slot> slots = engine_.placement.open_slots(vertices);
  auto next_slot = slots.begin();
  for (Index& count : counts) {
    const auto begin = std::exchange(next_slot, next_slot + count);
    count -= static_cast<Index>(std::count(begin, next_slot, no_slot));
  }
  std::erase(slots, no_slot);
  counts = all_gather<Index>(world, counts).items;
  slots = all_gather<Slot>(world, slots).items;

  std::vector<Seed> seeds;
  engine_.grid.among_sharers([&] { seeds = locate(engine_, slots); });
  std::vector<RemoteRow>& rows = wave.seeds.items;
  auto seed = seeds.begin();
  for (const Index count : counts) {
    HubSet& hubs = wave.hubs.emplace_back();
    for (const auto end = seed + count; seed != end; ++seed) {
      rows.push_back(seed->row);
      hubs |= seed->hubs;
    }
    std::sort(rows.end() - count, rows.end());
    rows.erase(std::unique(rows.end() - count, rows.end()), rows.end());
    wave.seeds.end_row();
  }
  return wave;
}

}  // namespace sluice
