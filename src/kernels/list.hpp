// Lists the members that each query of a tile reached: one pass to count them, and one to fill in.
#pragma once

#include "kernels/windows.hpp"

namespace sluice {

/// Where the lists of a batch go.
struct ListOutput {
  Index begin, end;  ///< the members to list
  DeviceArray<TileEntries> tiles;
  DeviceArray<Index> entries, length;
};

template <class Worker>
struct Lister {
  KOKKOS_FUNCTION void list(Index tile) const {
    const Worker& self = windows.self;
    TileEntries& lists = output.tiles(tile);
    const auto restart = [&] {
      for (Index lane = self.rank(); lane < tile_lanes; lane += self.size())
        lists.lengths[lane] = 0;
    };
    restart();
    for_each_entry(false, [&](Index lane, Index /*member*/) { ++lists.lengths[lane]; });
    self.wait();
    if (self.rank() == 0) {
      Index total = 0;
      for (const Index length : lists.lengths) total += length;
      Index next = atomic::add(output.length(0), total);
      for (Index lane = 0; lane < tile_lanes; next += lists.lengths[lane++])
        lists.starts[lane] = next;
    }
    self.wait();
    restart();
    for_each_entry(true, [&](Index lane, Index member) {
      output.entries(lists.starts[lane] + lists.lengths[lane]++) = member;
    });
    self.wait();
  }

  /// Calls `visit(lane, member)`, ascending for each lane. A thread has its lanes to itself.
  template <class Visit>
  KOKKOS_FUNCTION void for_each_entry(bool is_last_look, const Visit& visit) const {
    const Worker& self = windows.self;
    const Index width = shape == Shape::lockstep ? word_bits : 1;
    windows.for_each(output.begin, output.end, is_last_look, [&](Index count) {
      for (Index first = self.rank() * width; first < tile_lanes; first += self.size() * width) {
        const Word own = ~Word{0} >> (word_bits - width) << first % word_bits;
        for (Index i = 0; i < count; ++i) {
          const Reached reached = windows.reached[i];
          const Word lanes = windows.frontier.sets[reached.set].words[first / word_bits] & own;
          for_each_bit(
              lanes, [&](int bit) { visit(first / word_bits * word_bits + bit, reached.member); });
        }
      }
    });
  }

  const Windows<Worker>& windows;
  const ListOutput& output;
  Shape shape;
};

}  // namespace sluice
