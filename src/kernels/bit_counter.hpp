#pragma once

#include <cstdint>

#include "kernels/lanes.hpp"

namespace sluice {

/// A counter below 2^32 for each lane of some words, bit-sliced: plane k has bit k of all the
/// counters.
///
/// Each plane keeps one row waiting. When a second comes, a full adder folds both into the plane
/// and sends one carry up. So a row costs one adder on average, not one for each plane.
template <int words>
class BitCounter {
 public:
  /// Adds `times` to the counters of the set lanes.
  SLUICE_HOST_DEVICE void add(const Words<words>& lanes, Index times = 1) {
    for (; times != 0; times &= times - 1) add_to_plane(lowest_bit(times), lanes);
  }

  /// Calls `use(lane, count)` for each lane whose counter is not zero.
  template <class Use>
  SLUICE_HOST_DEVICE void read(Use use) const {
    for (int w = 0; w < words; ++w) {
      std::uint64_t counts[word_bits] = {};
      for (int plane = 0; plane < planes; ++plane) {
        const auto count = [&](int bit) { counts[bit] += std::uint64_t{1} << plane; };
        for_each_bit(sums_[plane].words[w], count);
        if ((has_waiting_ & bit_of(plane)) != 0) for_each_bit(waiting_[plane].words[w], count);
      }
      for (int bit = 0; bit < word_bits; ++bit) {
        if (counts[bit] != 0) use(w * word_bits + bit, counts[bit]);
      }
    }
  }

 private:
  static constexpr int planes = 32;

  SLUICE_HOST_DEVICE void add_to_plane(int plane, Words<words> carry) {
    for (; (has_waiting_ & bit_of(plane)) != 0; ++plane) {
      has_waiting_ ^= bit_of(plane);
      for (int w = 0; w < words; ++w) {
        const Word sum = sums_[plane].words[w];
        const Word half = sum ^ waiting_[plane].words[w];
        sums_[plane].words[w] = half ^ carry.words[w];
        carry.words[w] = (half & carry.words[w]) | (sum & ~half);
      }
    }
    if (plane == planes) return;  // the carry is zero, since the counters fit
    has_waiting_ |= bit_of(plane);
    waiting_[plane] = carry;
  }

  Words<words> sums_[planes] = {};
  Words<words> waiting_[planes];
  Word has_waiting_ = 0;
};

}  // namespace sluice
