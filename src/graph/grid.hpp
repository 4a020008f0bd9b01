#pragma once

#include <functional>
#include <span>
#include <vector>

#include "parallel/crew.hpp"
#include "parallel/routing.hpp"
#include "sluice/communicator.hpp"
#include "sluice/detail/buffer.hpp"

namespace sluice {

/// Ranks as query shards × graph shards. The ranks of one query shard have the whole graph between
/// them. Those of a machine that hold the same graph shard form a crew, so the graph is stored once
/// for each *replica*, a crew's worth of query shards.
class Grid {
 public:
  /// Collective. `graph_shards` × `crew_size` divides the number of ranks, and `crew_size` divides
  /// the number on every machine.
  Grid(const Communicator& ranks, int graph_shards, int crew_size);

  int graph_shards() const { return sharers.size(); }
  int graph_shard() const { return sharers.rank(); }
  int query_shards() const { return world.size() / graph_shards(); }
  int query_shard() const { return replica() * int(crew.size()) + int(crew.rank()); }
  int replicas() const { return counterparts.size() / graph_shards(); }
  int replica() const { return counterparts.rank() / graph_shards(); }
  bool is_one_crew() const { return counterparts.size() == 1; }

  // The rest is collective over the world.

  /// Gives `by_shard[s]` to one member of each crew that holds graph shard s, and returns what has
  /// come here. A crew's parts, joined, are in the order of their senders.
  template <class Item>
  Buffer<Item> deliver(const std::vector<std::span<const Item>>& by_shard) const {
    return deliver_to(world.rank() / counterparts.size(), by_shard);
  }
  /// The same, with all of a crew's items on its leader.
  template <class Item>
  Buffer<Item> deliver_to_leaders(const std::vector<std::span<const Item>>& by_shard) const {
    return deliver_to(0, by_shard);
  }
  /// deliver(), with the same items for every graph shard.
  template <class Item>
  Buffer<Item> deliver_to_all(Buffer<Item> items) const {
    if (is_one_crew()) return items;
    return deliver(std::vector(graph_shards(), std::span<const Item>(items)));
  }

  /// Runs `work`, which may be collective over the sharers.
  void among_sharers(const std::function<void()>& work) const;
  /// Runs `work`, which may be collective over the counterparts.
  void among_counterparts(const std::function<void()>& work) const;
  /// Runs `work` with the crew at work. Within Crew::lead() it may be collective over the sharers.
  void in_crews(const std::function<void()>& work) const;

  Communicator world;
  Communicator sharers;       ///< this rank's query shard
  Communicator counterparts;  ///< from each crew, the member with this one's number
  Crew crew;

 private:
  template <class Item>
  Buffer<Item> deliver_to(int member, const std::vector<std::span<const Item>>& by_shard) const {
    std::vector<std::span<const Item>> outgoing(world.size());
    for (int each = 0; each < counterparts.size(); ++each) {
      outgoing[ranks_[each * crew.size() + member]] = by_shard[each % graph_shards()];
    }
    Buffer<Item> arrived;
    all_to_all_into(world, outgoing, [&](std::uint64_t total) {
      arrived.resize(total);
      return arrived.data();
    });
    return arrived;
  }

  std::vector<int> ranks_;  // crew after crew
};

}  // namespace sluice
