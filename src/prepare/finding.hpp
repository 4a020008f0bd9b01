#pragma once

#include "support/bits.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Up to 64 things that the search for summaries knows about one vertex.
///
/// A *fact* says which entries reach the vertex at their own level. An entry is a vertex that a
/// call leads to; entries are numbered over all shards, and entry e is bit e % 64 of group e / 64.
///
/// A *summary* says where summary edges lead from the vertex: to the local vertex 64 × group + bit.
struct Finding {
  static constexpr Index summary_flag = Index{1} << 31;

  SLUICE_HOST_DEVICE static Finding summary(Index from, Index to) {
    return {from, summary_flag | to / word_bits, bit_of(to)};
  }
  SLUICE_HOST_DEVICE bool is_summary() const { return (group & summary_flag) != 0; }

  /// For a summary, calls `visit(to)` in ascending order.
  template <class Visit>
  SLUICE_HOST_DEVICE void for_each_target(Visit visit) const {
    for (Word left = bits; left != 0; left &= left - 1) {
      visit((group - summary_flag) * word_bits + lowest_bit(left));
    }
  }

  Index vertex, group;
  Word bits;
};

}  // namespace sluice
