// Bits that enter a shard from outside: seeds, and the rows of other shards.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/frontier.hpp"
#include "plan/batch_plan.hpp"
#include "prepare/links.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

class Exchange {
 public:
  /// Collective. Both kinds of link start at this shard's stand-in rows.
  Exchange(Communicator sharers, Links ghosts, const Links& mirrors, const BatchPlan& plan);

  /// Seeds wait in the buffer for incoming rows, until it is full or flush_seeds() is called.
  void add_seed(const Frontier& frontier, const Arrival& seed);
  /// Adds the waiting seeds' bits, and makes the rows that change dirty.
  void flush_seeds(const Frontier& frontier);
  /// Those of a batch that an error cut short.
  void drop_seeds() { waiting_seeds_ = 0; }

  /// Collective. Sends the dirty ghost rows to their owners; false if no shard had any.
  bool pass_ghosts(const Frontier& frontier);

  /// Collective. Copies the active rows that other shards mirror.
  void fill_mirrors(const Frontier& frontier);

  std::uint64_t bytes_sent() const { return bytes_sent_; }

  struct DeviceLinks {
    DeviceArray<Index> starts;
    DeviceArray<Link> items;
    std::uint64_t steps = 0;  ///< the same on every shard
  };

 private:
  DeviceLinks upload_links(Links links) const;
  /// Collective. Sends what a kernel has packed, and returns how many arrivals came.
  std::size_t swap_packed();

  Communicator sharers_;
  std::size_t links_per_step_;
  DeviceLinks ghosts_, mirrors_;
  Mirrored<Arrival> outgoing_;  // an equal stretch for each shard
  Mirrored<Arrival> incoming_;
  Mirrored<Index> packed_;  // how much of each stretch is filled
  std::size_t waiting_seeds_ = 0;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace sluice
