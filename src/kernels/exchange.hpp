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
  template <class Worker>
  KOKKOS_FUNCTION void receive(const Sweep<Worker>& sweep, Index worker) const {
    if (arrived == 0) return;
    const Index end = ends(worker);
    for (Index i = (worker > 0 ? ends(worker - 1) : 0) + sweep.self.rank(); i < end;
         i += sweep.self.size()) {
      const Arrival& arrival = incoming(by_worker(i));
      if (!Lanes{}.holds(arrival.lanes)) sweep.arrive(arrival.row, arrival.lanes);
      if (arrival.hold == 0) continue;
      sweep.tell(sweep.frontier.page_for(sweep.self, arrival.row),
                 {arrival.row, no_index, arrival.hold});
    }
  }

  /// Visits the dirty ghost rows. Those that the buffer has no room for stay dirty.
  template <class Worker>
  KOKKOS_FUNCTION void send(const Sweep<Worker>& sweep, Index worker) const {
    const Worker& self = sweep.self;
    const Frontier& frontier = sweep.frontier;
    if (frontier.state.shortage != 0) return;
    Index first = frontier.agenda.next(sweep.terrain.graph.inner_rows() / word_bits);
    for (; first != no_index; first = frontier.agenda.next(first + self.size())) {
      self.wait();  // the agenda must not change while a thread is searching it
      const Index block = first + self.rank();
      if (block < frontier.directory.size) send_block(sweep, worker, block);
      self.wait();
    }
  }

  template <class Worker>
  KOKKOS_FUNCTION void send_block(const Sweep<Worker>& sweep, Index worker, Index block) const {
    const Frontier& frontier = sweep.frontier;
    const Index page = frontier.directory[block], first_ghost = sweep.terrain.graph.inner_rows();
    if (page == no_index || frontier.pages[page].dirty == 0) return;
    Word& dirty = frontier.pages[page].dirty;
    const Word holding = sweep.terrain.holding_rows(block);
    frontier.open(sweep.self, page, dirty);
    for (Word left = dirty; left != 0; left &= left - 1) {
      const Index row = block * word_bits + lowest_bit(left);
      Change news = sweep.visit(page, row);
      const bool has_flipped = news.hold != 0;
      if ((holding & bit_of(row)) == 0) news = {row, frontier.set_of(row), 0};
      const Index set = news.set == no_index ? Frontier::no_lanes : news.set;
      if ((set == Frontier::no_lanes && news.hold == 0) ||
          post(ghosts(row - first_ghost), worker, news.hold, frontier.sets[set])) {
        dirty ^= bit_of(row);
      } else if (has_flipped) {
        frontier.pages[page].held ^= bit_of(row);  // so that the next round has the same news
      }
    }
    if (dirty == 0) frontier.agenda.remove(sweep.self, block);
  }

  KOKKOS_FUNCTION bool post(RemoteRow to, Index worker, Index hold, const Lanes& lanes) const {
    const std::size_t room = outgoing.size() / posted.size();
    if (atomic::load(posted(to.shard)) >= room) return false;
    const Index place = atomic::add(posted(to.shard), 1);
    if (place < room) outgoing(to.shard * room + place) = {worker, to.row, hold, lanes};
    return place < room;
  }

  DeviceArray<RemoteRow> ghosts;  ///< by ghost row
  DeviceArray<Arrival> outgoing;  ///< an equal stretch for each shard
  DeviceArray<Index> posted;      ///< by shard; may be more than its stretch holds
  DeviceArray<Arrival> incoming;
  DeviceArray<Index> by_worker;  ///< the places in `incoming`, grouped
  DeviceArray<Index> ends;       ///< of each worker's group
  Index arrived = 0;
};

class Exchange {
 public:
  static double bytes(double arrivals) { return (2 * sizeof(Arrival) + sizeof(Index)) * arrivals; }

  /// What holds for at least one of the sharers.
  struct Outcome {
    bool any_mail, any_ran_out;
  };

  /// Each round carries up to `arrivals` from this shard.
  Exchange(Communicator sharers, const DeviceArray<RemoteRow>& ghosts, std::uint64_t arrivals,
           std::uint64_t workers);

  const Mail& mail() const { return mail_; }
  /// Drops all that is on its way.
  void clear();
  /// Collective. Delivers what the workers have posted. The outcome travels with the sizes.
  Outcome swap(bool ran_out);

  std::uint64_t bytes_sent() const { return bytes_sent_; }

 private:
  Communicator sharers_;
  Mirrored<Arrival> outgoing_, incoming_;
  Mirrored<Index> posted_;
  Mail mail_;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace sluice
