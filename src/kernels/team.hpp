// A *worker* sweeps one tile after another. It is a lone thread or a team, and the kernels are
// written once for both: as a team's, whose barriers and atomics cost a lone thread nothing.
#pragma once

#include <utility>

#include "device/arrays.hpp"
#include "kernels/lanes.hpp"
#include "support/atomics.hpp"
#include "support/launch.hpp"

namespace sluice {

class Solo {
 public:
  static constexpr bool is_solo = true;

  static constexpr Index rank() { return 0; }
  static constexpr Index size() { return 1; }
  static void wait() {}
  static void fence() {}

  template <class Number>
  static Number load(const Number& source) {
    return source;
  }
  static const Lanes& load(const Lanes& source) { return source; }
  static Index add(Index& target, Index value) { return std::exchange(target, target + value); }
  static Word set_bits(Word& target, Word bits) { return std::exchange(target, target | bits); }
  static Word keep_bits(Word& target, Word bits) { return std::exchange(target, target & bits); }
  /// Nothing can have changed since the caller read `expected`.
  static Index replace(Index& target, Index expected, Index value) {
    target = value;
    return expected;
  }

  /// Adds `more`; true if any was new.
  static bool absorb(Lanes& lanes, const Lanes& more) {
    const bool is_new = !lanes.holds(more);
    lanes = lanes | more;
    return is_new;
  }
};

class Team : public Teammate {
 public:
  static constexpr bool is_solo = false;

  KOKKOS_FUNCTION explicit Team(const Teammate& self) : Teammate(self) {}

  KOKKOS_FUNCTION static void fence() { atomic::fence(); }

  template <class Number>
  KOKKOS_FUNCTION static Number load(const Number& source) {
    return atomic::load(source);
  }
  KOKKOS_FUNCTION static Lanes load(const Lanes& source) {
    Lanes copy;
    for (int w = 0; w < tile_words; ++w) copy.words[w] = atomic::load(source.words[w]);
    return copy;
  }
  KOKKOS_FUNCTION static Index add(Index& target, Index value) {
    return atomic::add(target, value);
  }
  KOKKOS_FUNCTION static Word set_bits(Word& target, Word bits) {
    return atomic::set_bits(target, bits);
  }
  KOKKOS_FUNCTION static Word keep_bits(Word& target, Word bits) {
    return atomic::keep_bits(target, bits);
  }
  KOKKOS_FUNCTION static Index replace(Index& target, Index expected, Index value) {
    return atomic::replace(target, expected, value);
  }

  KOKKOS_FUNCTION static bool absorb(Lanes& lanes, const Lanes& more) {
    const Lanes known = load(lanes);
    for (int w = 0; w < tile_words; ++w) {
      if ((more.words[w] & ~known.words[w]) != 0) atomic::set_bits(lanes.words[w], more.words[w]);
    }
    return !known.holds(more);
  }
};

/// One worker's stretch of an array.
template <class Item>
struct OwnArray {
  KOKKOS_FUNCTION Item& operator[](std::size_t index) const {
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
    if (index >= size) Kokkos::abort("an index is past a worker's stretch of an array");
#endif
    return items[index];
  }

  Item* items;
  std::size_t size;
};

/// An array with an equal stretch for each worker.
template <class Item>
struct PerWorker {
  KOKKOS_FUNCTION OwnArray<Item> of(Index worker) const {
    return {all.data() + worker * length, length};
  }

  DeviceArray<Item> all;
  std::size_t length = 0;
};

}  // namespace sluice
