#include "prepare/weighted_rows.hpp"

#include <utility>

namespace sluice {
namespace {

/// Collective over the grid. `value(i)` for each of the ranks' terms, at its chunk's shard.
template <class Item, class Value>
void deal(const Grid& grid, const ListedVertices& terms, std::uint64_t chunk, Value value,
          std::vector<Item>& dealt) {
  struct Addressed {
    Item item;
    std::uint64_t shard;
  };
  const std::uint64_t first_place = terms.places.of(grid.world.rank()).begin;
  in_turns(grid.world, terms.own.size(), [&](Range piece) {
    std::vector<Addressed> items;
    for (std::uint64_t i = piece.begin; i < piece.end; ++i) {
      items.push_back({value(i), (first_place + i) / chunk % grid.graph_shards()});
    }
    const auto shard_of = [](const Addressed& item) { return item.shard; };
    for (const Addressed& arrived : grid.deliver<Addressed>(items, shard_of)) {
      dealt.push_back(arrived.item);
    }
  });
}

}  // namespace

WeightedRows deal_chunks(const Grid& grid, const Placement& placement, const LocalIds& vertices,
                         SweptGraph& graph, const ListedWeights& weights, std::uint64_t chunk) {
  const ListedVertices& terms = weights.vertices;
  std::vector<Slot> slots;
  deal(
      grid, terms, chunk, [&](std::uint64_t i) { return placement.slot(terms.own[i]); }, slots);
  checked_index(slots.size(), "weighted vertices");

  WeightedRows weighted;
  const std::size_t channels = weights.channels.size();
  weighted.weights.reserve(channels * slots.size());
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const auto weight = [&](std::uint64_t i) { return weights.values[i * channels + channel]; };
    deal(grid, terms, chunk, weight, weighted.weights);
  }

  grid.among_sharers([&] {
    const std::vector<RemoteRow> rows = ask<Slot>(
        grid.sharers, slots, [&](Slot slot) { return vertices.shard_of(slot); },
        [&](Slot slot) {
          return RemoteRow{grid.graph_shard(), graph.answer_row[vertices.of_owned(slot)]};
        });
    release(slots);
    StandIns mirrors = add_stand_ins(grid.sharers, rows, graph.rows);
    weighted.rows = std::move(mirrors.rows);
    weighted.mirrors = std::move(mirrors.links);
  });
  return weighted;
}

}  // namespace sluice
