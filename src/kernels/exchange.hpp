// Lanes that go from a shard's ghost rows to the rows that those stand for.
#pragma once

#include <cstdint>

#include "device/mirrored.hpp"
#include "kernels/sweep.hpp"
#include "prepare/links.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// The workers' side of an Exchange.
struct Mail {
  /// Every worker reads through all the arrivals for its own.
  template <class Worker>
  KOKKOS_FUNCTION void receive(const Sweep<Worker>& sweep, Index worker) const {
    for (Index i = sweep.self.rank(); i < arrived; i += sweep.self.size()) {
      if (incoming(i).worker == worker) sweep.arrive(incoming(i).row, incoming(i).lanes);
    }
  }

  /// Visits the dirty ghost rows. Those that the buffer has no room for stay dirty.
  template <class Worker>
  KOKKOS_FUNCTION void send(const Sweep<Worker>& sweep, Index worker) const {
    const Worker& self = sweep.self;
    const Frontier& frontier = sweep.frontier;
    if (frontier.state.shortage != 0) return;
    const Index first_ghost = sweep.terrain.graph.inner_rows();
    for (Index block = first_ghost / word_bits + self.rank(); block < frontier.directory.size;
         block += self.size()) {
      const Index page = frontier.directory[block];
      if (page == no_index || frontier.pages[page].dirty == 0) continue;
      Word& dirty = frontier.pages[page].dirty;
      frontier.open(self, page, dirty);
      for (Word left = dirty; left != 0; left &= left - 1) {
        const Index row = block * word_bits + lowest_bit(left);
        sweep.visit(page, row);
        const Index set = frontier.set_of(row);
        if (set == Frontier::no_lanes ||
            post(ghosts(row - first_ghost), worker, frontier.sets[set])) {
          dirty ^= bit_of(row);
        }
      }
      if (dirty == 0) frontier.agenda.remove(self, block);
    }
  }

  KOKKOS_FUNCTION bool post(RemoteRow to, Index worker, const Lanes& lanes) const {
    const std::size_t room = outgoing.size() / posted.size();
    if (atomic::load(posted(to.shard)) >= room) return false;
    const Index place = atomic::add(posted(to.shard), 1);
    if (place < room) outgoing(to.shard * room + place) = {worker, to.row, lanes};
    return place < room;
  }

  DeviceArray<RemoteRow> ghosts;  ///< by ghost row
  DeviceArray<Arrival> outgoing;  ///< an equal stretch for each shard
  DeviceArray<Index> posted;      ///< by shard; may be more than its stretch holds
  DeviceArray<Arrival> incoming;
  Index arrived = 0;
};

class Exchange {
 public:
  static double bytes(double arrivals) { return 2 * sizeof(Arrival) * arrivals; }

  /// Each round carries up to `arrivals` from this shard.
  Exchange(Communicator sharers, const DeviceArray<RemoteRow>& ghosts, std::uint64_t arrivals);

  const Mail& mail() const { return mail_; }
  /// Drops all that is on its way.
  void clear();
  /// Collective. Delivers what the workers have posted, and returns how much has arrived here.
  Index swap();

  std::uint64_t bytes_sent() const { return bytes_sent_; }

 private:
  Communicator sharers_;
  Mirrored<Arrival> outgoing_, incoming_;
  Mirrored<Index> posted_;
  Mail mail_;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace sluice
