#include "engine/wave.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "parallel/routing.hpp"
#include "threads/scan.hpp"

namespace sluice {
namespace {

/// Sets the wave's starts and seeds from the given queries, with `slot_of(n, vertex)` for the nth
/// of all their seeds.
template <class SlotOf>
void list_seeds(const Queries& queries, Range listed, SlotOf slot_of, Wave& wave) {
  const auto for_each_seed = [&](std::uint64_t i, auto visit) {
    const VertexId* const first = queries.seeds(listed.begin).data();
    for (const VertexId& vertex : queries.seeds(listed.begin + i)) {
      if (const Slot slot = slot_of(&vertex - first, vertex); slot != no_slot) visit(slot);
    }
  };
  wave.starts = starts_of(listed.size(), [&](std::uint64_t i) {
    std::uint64_t count = 0;
    for_each_seed(i, [&](Slot /*slot*/) { ++count; });
    return count;
  });
  wave.seeds.resize(wave.starts.back());
  for_each_index(listed.size(), [&](std::uint64_t i) {
    Slot* next = wave.seeds.data() + wave.starts[i];
    for_each_seed(i, [&](Slot slot) { *next++ = slot; });
  });
}

/// Collective. The same, where the vertices and the queries may be any rank's.
void gather_seeds(const Engine& engine, const Queries& queries, Range listed, Wave& wave) {
  std::vector<VertexId> vertices;
  for (std::uint64_t query = listed.begin; query < listed.end; ++query) {
    vertices.insert(vertices.end(), queries.seeds(query).begin(), queries.seeds(query).end());
  }
  const std::vector<Slot> slots = engine.placement.open_slots(vertices);
  list_seeds(
      queries, listed, [&](std::size_t nth, VertexId /*vertex*/) { return slots[nth]; }, wave);

  std::adjacent_difference(wave.starts.begin(), wave.starts.end(), wave.starts.begin());
  const auto counts =
      all_gather<std::uint64_t>(engine.grid.world, std::span(wave.starts).subspan(1)).items;
  const auto seeds = all_gather<Slot>(engine.grid.world, wave.seeds).items;
  wave.seeds.assign(seeds.begin(), seeds.end());
  wave.starts.resize(counts.size() + 1);
  std::partial_sum(counts.begin(), counts.end(), wave.starts.begin() + 1);
}

/// Collective over the sharers. By seed, `value_of(start)`, which its own shard knows.
template <class ValueOf>
Buffer<std::uint64_t> look_up(const Engine& engine, std::span<const Slot> seeds, ValueOf value_of) {
  const Range own = engine.placement.shards().of(engine.grid.graph_shard());
  Buffer<std::uint64_t> values(seeds.size());
  for_each_index(seeds.size(), [&](std::uint64_t i) {
    values[i] = own.contains(seeds[i]) ? value_of(engine.order.starts[seeds[i] - own.begin]) : 0;
  });
  sum_over(engine.grid.sharers, values);
  return values;
}

/// Collective over the sharers. Sets the wave's places and hubs.
void find_standings(const Engine& engine, Wave& wave) {
  const QueryOrder& order = engine.order;
  wave.places = look_up(engine, wave.seeds, [&](Start start) {
    return std::uint64_t{order.places[start.rows[0]]} << 32 | order.places[start.rows[1]];
  });
  if (order.hubs.rows.empty()) return;
  const Buffer<HubSet> by_seed = look_up(engine, wave.seeds, [&](Start start) {
    return order.hubs_below[start.rows[0]] | order.hubs_below[start.rows[1]];
  });
  wave.hubs.resize(wave.queries.size());
  for_each_index(wave.hubs.size(), [&](std::uint64_t query) {
    wave.hubs[query] =
        std::reduce(by_seed.data() + wave.starts[query], by_seed.data() + wave.starts[query + 1],
                    HubSet{0}, std::bit_or());
  });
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
  Wave wave;
  wave.queries = Range{0, holders_.total()}.overlap({number * length, (number + 1) * length});

  const Range held = holders_.of(world.rank());
  const Range mine = held.overlap(wave.queries);
  const Range listed{mine.begin - held.begin, mine.end - held.begin};
  if (world.size() == 1) {
    const auto slot_of = [&](std::size_t /*nth*/, VertexId vertex) {
      return engine_.placement.open_slot(vertex);
    };
    list_seeds(own_, listed, slot_of, wave);
  } else {
    gather_seeds(engine_, own_, listed, wave);
  }
  engine_.grid.among_sharers([&] { find_standings(engine_, wave); });
  return wave;
}

}  // namespace sluice
