#pragma once

#include "kernels/team.hpp"

namespace sluice {

/// A set of indices that finds the next one without reading the empty stretches between. It is a
/// bit for each index, under levels with a bit for each word that is not zero.
///
/// A team may insert in one phase and remove in another, but must not mix the two with each other
/// or with searching.
class BitTree {
 public:
  static constexpr int depth = 4;

  /// The words that a tree of `size` indices takes.
  static std::size_t words_for(std::uint64_t size) {
    std::size_t total = 0;
    for (int level = 0; level < depth; ++level) total += size = size / word_bits + 1;
    return total;
  }

  KOKKOS_FUNCTION BitTree(OwnArray<Word> words, std::uint64_t size) {
    for (OwnArray<Word>& level : levels_) {
      level = {words.items, size = size / word_bits + 1};
      words.items += size;
    }
  }

  /// The bits of the indices from 64 × `number` on.
  KOKKOS_FUNCTION Word& word(std::size_t number) const { return levels_[0][number]; }

  template <class Worker>
  KOKKOS_FUNCTION void insert(const Worker& self, Index index) const {
    for (int level = 0; level < depth; ++level, index /= word_bits) {
      if (self.set_bits(levels_[level][index / word_bits], bit_of(index)) != 0) return;
    }
  }

  template <class Worker>
  KOKKOS_FUNCTION void remove(const Worker& self, Index index) const {
    for (int level = 0; level < depth; ++level, index /= word_bits) {
      if (self.keep_bits(levels_[level][index / word_bits], ~bit_of(index)) != bit_of(index))
        return;
    }
  }

  /// The lowest index from `first` on, which is at most the size; or `no_index`.
  KOKKOS_FUNCTION Index next(Index first) const {
    std::uint64_t at = first;
    int level = 0;
    for (;;) {
      if (at / word_bits >= levels_[level].size) return no_index;
      const Word rest = levels_[level][at / word_bits] >> at % word_bits;
      if (rest != 0) {
        at += lowest_bit(rest);
        break;
      }
      at = at / word_bits + 1;
      if (level + 1 < depth) {
        ++level;
      } else {
        at *= word_bits;  // the top level is read word by word
      }
    }
    while (level-- > 0) at = at * word_bits + lowest_bit(levels_[level][at]);
    return static_cast<Index>(at);
  }

 private:
  OwnArray<Word> levels_[depth];
};

}  // namespace sluice
