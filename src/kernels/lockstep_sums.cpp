// Neighbouring lanes that have reached the same terms of the chunk so far are in the same state,
// and only the first of such a *run* is summed. Sixteen runs go through the terms together, in
// vector registers, and skip those that none of them has reached.
#include "kernels/lockstep_sums.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#ifndef SLUICE_GPU_BUILD

namespace sluice {
namespace {

template <class Adder>
class Lockstep {
 public:
  using State = typename Adder::State;

  explicit Lockstep(LockstepSums<Adder>& sums) : sums_(sums) {}

  SLUICE_WIDEST_VECTORS void add(const TermWindow& window) {
    Lanes any{};
    for (Index i = 0; i < window.count; ++i) {
      const Lanes& lanes = window.lanes(i);
      for (int w = 0; w < tile_words; ++w) {
        any.words[w] |= lanes.words[w] & sums_.own.words[w];
        sums_.run_starts.words[w] |= lanes.words[w] ^ lanes.words[w] << 1;
      }
    }

    Group group;
    for (int w = 0; w < tile_words; ++w) {
      for_each_bit(sums_.run_starts.words[w] & any.words[w], [&](int bit) {
        group.lanes[group.size++] = w * word_bits + bit;
        if (group.size == width) sum_group(window, std::exchange(group, {}));
      });
    }
    if (group.size > 0) sum_group(window, group);
    sums_.reached = sums_.reached | any;
  }

  SLUICE_WIDEST_VECTORS void fold(State* totals) const {
    for (std::size_t first = 0; first < sums_.slices.size() * tile_lanes; first += word_bits) {
      State* const into = totals + first;
      const State* const from = sums_.states + first;
      const Word lanes = sums_.reached.words[first / word_bits % tile_words];
      if (lanes == ~Word{0}) {  // a loop that compiles to vector code
        for (int bit = 0; bit < word_bits; ++bit) Adder::add(into[bit], from[bit]);
      } else {
        for_each_bit(lanes, [&](int bit) { Adder::add(into[bit], from[bit]); });
      }
    }
  }

 private:
  static constexpr int halves = 2;  // two sums in flight hide the latency of an addition
  static constexpr int width = halves * tile_words;

  using Bits [[gnu::vector_size(sizeof(Lanes))]] = Word;
  using Reals [[gnu::vector_size(sizeof(Lanes))]] = double;

  /// The first lanes of some runs.
  struct Group {
    Index lanes[width] = {};
    int size = 0;
  };

  /// Tells which runs of a half of a group are in a set.
  struct Picker {
    /// Sets an element of `mask` to all ones if its run is, and otherwise to zero.
    void pick(const Lanes& lanes, Bits& mask) const {
#ifdef __clang__  // which has no shuffle by a variable
      for (int i = 0; i < tile_words; ++i) mask[i] = lanes.words[words[i]];
#else
      std::memcpy(&mask, &lanes, sizeof mask);
      mask = __builtin_shuffle(mask, words);
#endif
      mask = 0 - (mask >> bits & 1);
    }

    Bits words, bits;
  };

  void sum_group(const TermWindow& window, const Group& group) {
    Lanes wanted{};
    Word words[width], bits[width];
    for (int i = 0; i < width; ++i) {
      const Index lane = group.lanes[i < group.size ? i : 0];
      wanted.words[lane / word_bits] |= bit_of(lane);
      words[i] = lane / word_bits;
      bits[i] = lane % word_bits;
    }
    Picker pickers[halves];
    for (std::size_t half = 0; half < halves; ++half) {
      std::memcpy(&pickers[half].words, words + half * tile_words, sizeof(Bits));
      std::memcpy(&pickers[half].bits, bits + half * tile_words, sizeof(Bits));
    }
    const int first_word = group.lanes[0] / word_bits,
              last_word = group.lanes[group.size - 1] / word_bits;
    std::uint16_t terms[Scratch::window];
    std::size_t count = 0;
    for (Index i = 0; i < window.count; ++i) {
      Word common = 0;
      for (int w = first_word; w <= last_word; ++w)
        common |= window.lanes(i).words[w] & wanted.words[w];
      terms[count] = static_cast<std::uint16_t>(i);
      count += common != 0 ? 1 : 0;
    }

    for (std::size_t slice = 0; slice < sums_.slices.size(); ++slice) {
      State* const states = sums_.states + slice * tile_lanes;
      State sums[width] = {};
      for (int i = 0; i < group.size; ++i) {
        if (sums_.reached.has(group.lanes[i])) sums[i] = states[group.lanes[i]];
      }
      add_terms(window, {terms, count}, sums_.slices[slice], pickers, sums);
      for (int i = 0; i < group.size; ++i) {
        Index lane = group.lanes[i];
        do {
          states[lane++] = sums[i];
        } while (lane % word_bits != 0 && !sums_.run_starts.has(lane));
      }
    }
  }

  static void add_terms(const TermWindow& window, std::span<const std::uint16_t> terms,
                        const reduce::Slice& slice, const Picker* pickers, reduce::State* sums) {
    reduce::StateOf<Reals> states[halves];
    for (std::size_t half = 0; half < halves; ++half) {
      double highs[tile_words], lows[tile_words];
      for (int i = 0; i < tile_words; ++i) {
        highs[i] = sums[half * tile_words + i].high;
        lows[i] = sums[half * tile_words + i].low;
      }
      std::memcpy(&states[half].high, highs, sizeof highs);
      std::memcpy(&states[half].low, lows, sizeof lows);
    }
    for (const Index i : terms) {
      const Reals term = window.weight(i, slice.column) - Reals{};
      for (int half = 0; half < halves; ++half) {
        Bits mask;
        pickers[half].pick(window.lanes(i), mask);
        reduce::StateOf<Reals>& state = states[half];
        reduce::StateOf<Reals> next = state;
        reduce::add<Adder::method>(next, term);
        state.high = Reals((Bits(next.high) & mask) | (Bits(state.high) & ~mask));
        state.low = Reals((Bits(next.low) & mask) | (Bits(state.low) & ~mask));
      }
    }
    for (int i = 0; i < width; ++i) {
      sums[i] = {states[i / tile_words].high[i % tile_words],
                 states[i / tile_words].low[i % tile_words]};
    }
  }

  static void add_terms(const TermWindow& window, std::span<const std::uint16_t> terms,
                        const reduce::Slice& slice, const Picker* pickers, reduce::Limbs* sums) {
    constexpr int limbs = reduce::Limbs::count;
    Bits totals[halves][limbs] = {};
    for (const Index i : terms) {
      const auto scaled = reduce::Scaled::of_bits(reduce::bits_of(window.weight(i, slice.column)));
      if (!slice.overlaps(scaled)) continue;
      const reduce::Limbs digits = slice.digits_of(scaled);
      for (int half = 0; half < halves; ++half) {
        Bits mask;
        pickers[half].pick(window.lanes(i), mask);
        for (int limb = 0; limb < limbs; ++limb)
          totals[half][limb] += mask & Word(digits.values[limb]);
      }
    }
    for (int i = 0; i < width; ++i) {
      for (int limb = 0; limb < limbs; ++limb) {
        sums[i].values[limb] += std::int64_t(totals[i / tile_words][limb][i % tile_words]);
      }
    }
  }

  LockstepSums<Adder>& sums_;
};

}  // namespace

template <class Adder>
void LockstepSums<Adder>::add(const TermWindow& window) {
  Lockstep<Adder>(*this).add(window);
}

template <class Adder>
void LockstepSums<Adder>::fold(State* totals) {
  Lockstep<Adder>(*this).fold(totals);
}

template struct LockstepSums<RoundedAdder<Sum::fast>>;
template struct LockstepSums<RoundedAdder<Sum::kahan>>;
template struct LockstepSums<RoundedAdder<Sum::double_double>>;
template struct LockstepSums<ExactAdder>;

}  // namespace sluice

#endif
