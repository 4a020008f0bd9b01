#include "prepare/dealt_lists.hpp"

#include <utility>

#include "threads/threads.hpp"

namespace sluice {
namespace {

/// Sends `value(i)`, for each of this rank's `count` items, to the graph shard `shard_of(i)`.
template <class Value, class ShardOf>
auto deal(const Grid& grid, std::uint64_t count, Value value, ShardOf shard_of) {
  using Item = decltype(value(0));
  Buffer<Item> items(count);
  for_each_index(count, [&](std::uint64_t i) { items[i] = value(i); });
  if (grid.graph_shards() == 1) return grid.deliver_to_all(std::move(items));

  const auto owner = [&](const Item& item) {
    return shard_of(std::uint64_t(&item - items.data()));
  };
  const Parcels<Item> by_shard = group_by<Item>(grid.graph_shards(), items, owner);
  release(items);
  return grid.deliver(by_shard.spans());
}

}  // namespace

DealtWatch deal_watch(const Grid& grid, const Placement& placement, const ListedVertices& listed) {
  const std::uint64_t first_place = listed.places.of(grid.world.rank()).begin;
  const auto slot = [&](std::uint64_t i) { return placement.slot(listed.own[i]); };
  const auto place = [&](std::uint64_t i) { return first_place + i; };
  const auto owner = [&](std::uint64_t i) { return placement.shards().owner(slot(i)); };
  return {deal(grid, listed.own.size(), place, owner), deal(grid, listed.own.size(), slot, owner)};
}

DealtTerms deal_chunks(const Grid& grid, const Placement& placement, const ListedWeights& weights,
                       std::uint64_t chunk) {
  const ListedVertices& terms = weights.vertices;
  const std::uint64_t first_place = terms.places.of(grid.world.rank()).begin;
  const auto summer = [&](std::uint64_t i) {
    return (first_place + i) / chunk % grid.graph_shards();
  };
  return {deal(
              grid, terms.own.size(), [&](std::uint64_t i) { return placement.slot(terms.own[i]); },
              summer),
          deal(
              grid, weights.values.size(), [&](std::uint64_t i) { return weights.values[i]; },
              [&](std::uint64_t i) { return summer(i / weights.channels.size()); })};
}

}  // namespace sluice
