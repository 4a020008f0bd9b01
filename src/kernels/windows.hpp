// The members that a tile has reached, in their order, a window at a time.
#pragma once

#include "kernels/sweep.hpp"

namespace sluice {

template <class Worker>
struct Windows {
  /// The end of the window that begins at the marked member `first`, which is at most `end`.
  KOKKOS_FUNCTION static Index end_of(Index first, std::uint64_t end) {
    const std::uint64_t most = std::uint64_t{first} / word_bits * word_bits + Scratch::window;
    return static_cast<Index>(end < most ? end : most);
  }

  /// Fills `reached` with the marked members of a window, and returns their number. Marks that are
  /// out of date go; and if this is the tile's last look, so do all but those of held rows.
  KOKKOS_FUNCTION Index gather(Index first, Index end, bool is_last_look) const {
    self.wait();
    Index count = 0;
    for (Index number = first / word_bits; number <= (end - 1) / word_bits; ++number) {
      Word marks = frontier.marks.word(number);
      if (number == first / word_bits) marks &= ~(bit_of(first) - 1);
      if (number == end / word_bits) marks &= bit_of(end) - 1;
      if (number % self.size() != self.rank()) {
        count += count_bits(marks);
        continue;
      }
      for (; marks != 0; marks &= marks - 1)
        reached[count++].member = number * word_bits + lowest_bit(marks);
    }
    self.wait();
    for (Index i = self.rank(); i < count; i += self.size()) {
      const Index set = reached[i].set = frontier.set_of(members.rows(reached[i].member));
      if (set == Frontier::no_lanes || (is_last_look && set != Frontier::all_lanes)) {
        frontier.marks.remove(self, reached[i].member);
      }
    }
    self.wait();
    return count;
  }

  /// Calls `use(count)` after gathering each window of the members from `begin` to `end`.
  template <class Use>
  KOKKOS_FUNCTION void for_each(Index begin, Index end, bool is_last_look, const Use& use) const {
    for (Index first = frontier.marks.next(begin); first < end;
         first = frontier.marks.next(first)) {
      const Index stop = end_of(first, end);
      use(gather(first, stop, is_last_look));
      first = stop;
    }
  }

  const Worker& self;
  const Frontier& frontier;
  const Members& members;
  OwnArray<Reached> reached;
};

}  // namespace sluice
