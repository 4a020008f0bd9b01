#pragma once

#include <functional>
#include <span>
#include <vector>

#include "parallel/routing.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// Ranks as query shards × graph shards. The ranks of one query shard hold one copy of the graph
/// between them; they talk the most, so they are neighbours.
struct Grid {
  /// Collective. `graph_shards` divides the number of ranks.
  Grid(const Communicator& ranks, int graph_shards)
      : world(ranks), sharers(split(ranks, ranks.rank() / graph_shards)) {}

  int graph_shards() const { return sharers.size(); }
  int query_shards() const { return world.size() / graph_shards(); }
  int graph_shard() const { return sharers.rank(); }
  int query_shard() const { return world.rank() / graph_shards(); }

  /// Collective over the world. Gives each item to every rank that holds the graph shard
  /// `shard_of(item)`. Items arrive in the order of their senders.
  template <class Item, class ShardOf>
  std::vector<Item> deliver(std::span<const Item> items, ShardOf shard_of) const {
    const Parcels<Item> by_shard = group_by(graph_shards(), items, shard_of);
    std::vector<std::span<const Item>> outgoing(world.size());
    for (int rank = 0; rank < world.size(); ++rank) {
      outgoing[rank] = by_shard.of(rank % graph_shards());
    }
    return all_to_all(world, outgoing).items;
  }

  /// Collective over the world. Runs `work`, which may be collective over the sharers.
  void among_sharers(const std::function<void()>& work) const {
    throw_if_any_failed(world);
    sharers.together(work);
  }

  Communicator world;
  Communicator sharers;  ///< this rank's query shard
};

}  // namespace sluice
