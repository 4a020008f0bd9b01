// One thread's running sums over a chunk, in the two shapes. Both add each reached weight in turn,
// as docs/sums.md demands, and leave the same bits in `states`. An Adder is one of adders.hpp.
#pragma once

#include "kernels/lanes.hpp"
#include "support/kokkos.hpp"

namespace sluice {

/// Shape::lane_parallel: one query, whose sum stays in registers.
template <class Adder>
class OneLaneSum {
 public:
  using State = typename Adder::State;
  using Term = typename Adder::Term;
  static constexpr std::size_t lanes = 1;

  KOKKOS_FUNCTION OneLaneSum(State* states, std::size_t lane, const Lanes& /*used*/)
      : states_(states), lane_(lane) {}

  KOKKOS_FUNCTION void add(const Lanes& row, const Term& term) {
    if (!row.has(lane_)) return;
    Adder::add(state_, term);
    has_term_ = true;
  }

  /// Adds the lanes that had a term to `reached`, and stores their states.
  KOKKOS_FUNCTION void finish(Lanes& reached) const {
    if (!has_term_) return;
    states_[lane_] = state_;
    Kokkos::atomic_fetch_or(&reached.words[lane_ / word_bits], bit_of(lane_));
  }

 private:
  State* states_;
  std::size_t lane_;
  State state_{};
  bool has_term_ = false;
};

/// The sums of one word's lanes. Queries that have reached the same terms so far are in the same
/// state, and in program graphs most neighbours in a tile have. So lanes form classes that share
/// one sum, and a class splits when a row parts it. A class is led by its lowest lane, which holds
/// its state.
template <class Adder>
class LaneClasses {
 public:
  using State = typename Adder::State;
  using Term = typename Adder::Term;

  /// All lanes start from `state`, to which those in `reached` have added a term.
  KOKKOS_FUNCTION void start(State* states, const State& state, Word reached) {
    states_ = states;
    states_[0] = state;
    members_[0] = ~Word{0};
    leaders_ = 1;
    reached_ = reached;
    last_lanes_ = 0;
  }

  KOKKOS_FUNCTION void add(Word lanes, const Term& term) {
    if (lanes == 0) return;
    if (lanes != last_lanes_) refine(last_lanes_ = lanes);
    for_each_bit(lanes & leaders_, [&](int leader) { Adder::add(states_[leader], term); });
  }

  /// Gives each lane that had a term its state, and returns those lanes.
  KOKKOS_FUNCTION Word finish() const {
    for_each_bit(leaders_ & reached_, [&](int leader) {
      for_each_bit(members_[leader], [&](int lane) { states_[lane] = states_[leader]; });
    });
    return reached_;
  }

 private:
  /// Splits classes until `lanes` is a union of them.
  KOKKOS_FUNCTION void refine(Word lanes) {
    reached_ |= lanes;
    Word covered = 0;
    for_each_bit(lanes & leaders_, [&](int leader) { covered |= members_[leader]; });
    if (covered == lanes) return;
    for_each_bit(leaders_, [&](int leader) {
      const Word parted = members_[leader] & (covered ^ lanes);
      if (parted == 0) return;
      const int new_leader = lowest_bit(parted);
      members_[leader] ^= parted;
      members_[new_leader] = parted;
      states_[new_leader] = states_[leader];
      leaders_ |= bit_of(new_leader);
    });
  }

  State* states_;
  Word leaders_, reached_, last_lanes_;
  Word members_[word_bits];
};

/// Shape::lockstep: a whole tile. While each term has been reached by all its queries or by none,
/// as in a hub's closure, they share one sum in registers. Then the sums spill to `states`.
template <class Adder>
class TileSums {
 public:
  using State = typename Adder::State;
  using Term = typename Adder::Term;
  static constexpr std::size_t lanes = tile_lanes;

  KOKKOS_FUNCTION TileSums(State* states, std::size_t /*lane*/, const Lanes& used)
      : states_(states), used_(used) {}

  KOKKOS_FUNCTION void add(const Lanes& row, const Term& term) {
    if (!has_spilled_) {
      if (&row == &used_) {
        has_common_term_ = true;
        return Adder::add(common_, term);
      }
      spill();
    }
    for (int w = 0; w < tile_words; ++w) classes_[w].add(row.words[w], term);
  }

  KOKKOS_FUNCTION void finish(Lanes& reached) {
    if (!has_spilled_) spill();
    for (int w = 0; w < tile_words; ++w) reached.words[w] = classes_[w].finish();
  }

 private:
  KOKKOS_FUNCTION void spill() {
    has_spilled_ = true;
    for (int w = 0; w < tile_words; ++w) {
      classes_[w].start(states_ + w * word_bits, common_, has_common_term_ ? used_.words[w] : 0);
    }
  }

  State* states_;
  const Lanes& used_;
  State common_{};
  bool has_common_term_ = false, has_spilled_ = false;
  LaneClasses<Adder> classes_[tile_words];
};

}  // namespace sluice
