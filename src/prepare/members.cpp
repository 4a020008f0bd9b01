#include "prepare/members.hpp"

#include <utility>

#include "threads/threads.hpp"

namespace sluice {
namespace {

/// Collective over the grid. `value(i)` for each of every rank's `count` items, in rank order, on
/// the ranks of graph shard `shard_of(i)`.
template <class Value, class ShardOf>
auto deal(const Grid& grid, std::uint64_t count, Value value, ShardOf shard_of) {
  using Item = decltype(value(0));
  if (grid.world.size() == 1) {
    Buffer<Item> all(count);
    for_each_index(count, [&](std::uint64_t i) { all[i] = value(i); });
    return all;
  }

  struct Addressed {
    Item item;
    std::uint64_t shard;
  };
  Buffer<Item> dealt;
  in_turns(grid.world, count, [&](Range piece) {
    std::vector<Addressed> items;
    for (std::uint64_t i = piece.begin; i < piece.end; ++i)
      items.push_back({value(i), std::uint64_t(shard_of(i))});
    const auto address = [](const Addressed& item) { return item.shard; };
    for (const Addressed& arrived : grid.deliver<Addressed>(items, address))
      dealt.push_back(arrived.item);
  });
  return dealt;
}

Buffer<Index> own_rows(const AnswerRows& answers, std::span<const Slot> slots) {
  Buffer<Index> rows(checked_index(slots.size(), "listed vertices"));
  for_each_index(slots.size(), [&](std::uint64_t i) { rows[i] = answers.of(slots[i]); });
  return rows;
}

}  // namespace

Watch make_watch(const AnswerRows& answers, const ListedVertices& listed) {
  const std::uint64_t first_place = listed.places.of(answers.grid.world.rank()).begin;
  const auto slot = [&](std::uint64_t i) { return answers.placement.slot(listed.own[i]); };
  const auto place = [&](std::uint64_t i) { return first_place + i; };
  const auto owner = [&](std::uint64_t i) { return answers.vertices.shard_of(slot(i)); };
  Buffer<Index> rows = own_rows(answers, deal(answers.grid, listed.own.size(), slot, owner));
  return {deal(answers.grid, listed.own.size(), place, owner), std::move(rows)};
}

WeightedRows deal_chunks(const AnswerRows& answers, const ListedWeights& weights,
                         std::uint64_t chunk, Index first_mirror) {
  const Grid& grid = answers.grid;
  const ListedVertices& terms = weights.vertices;
  const std::uint64_t first_place = terms.places.of(grid.world.rank()).begin;
  const auto summer = [&](std::uint64_t i) {
    return (first_place + i) / chunk % grid.graph_shards();
  };

  WeightedRows weighted;
  weighted.weights = deal(
      grid, weights.values.size(), [&](std::uint64_t i) { return weights.values[i]; },
      [&](std::uint64_t i) { return summer(i / weights.channels.size()); });
  const Buffer<Slot> slots = deal(
      grid, terms.own.size(), [&](std::uint64_t i) { return answers.placement.slot(terms.own[i]); },
      summer);
  if (grid.graph_shards() == 1) {
    weighted.rows = own_rows(answers, slots);
    weighted.mirrors.end_row();
    return weighted;
  }

  checked_index(slots.size(), "listed vertices");
  grid.among_sharers([&] {
    const std::vector<RemoteRow> rows = ask<Slot>(
        grid.sharers, slots, [&](Slot slot) { return answers.vertices.shard_of(slot); },
        [&](Slot slot) {
          return RemoteRow{grid.graph_shard(), answers.of(slot)};
        });
    StandIns mirrors = add_stand_ins(grid.sharers, rows, first_mirror);
    weighted.rows.assign(mirrors.rows.begin(), mirrors.rows.end());
    weighted.mirrors = std::move(mirrors.links);
  });
  return weighted;
}

}  // namespace sluice
