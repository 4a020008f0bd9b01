// Collecting names on many threads, and putting them in vertex order.
//
// A name is split into a stem and an ending, which is the low six bits of its last byte. A set
// keeps each stem once, with a mask of the endings that it has met. Names with one stem are
// neighbours in vertex order, so only stems are hashed and sorted, and a name's place is that of
// its stem's first name plus the endings below its own. Names that end in a number have a tenth as
// many stems.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "model/name_interner.hpp"
#include "support/bits.hpp"

namespace sluice {

/// A name, as the set that it was added to knows it.
struct [[gnu::packed]] Mention {
  Index stem;
  std::uint8_t ending;
};

/// One thread's names.
class NameSet {
 public:
  /// A stem is written as the name whose ending has all these bits.
  static constexpr char ending_bits = word_bits - 1;

  /// `name` is not empty, and holds no NUL. Names are looked up in batches, so `mention` is set
  /// only later, and must stay where it is until the NameUnion is made.
  void add(std::string_view name, Mention& mention) {
    const char last = name.back();
    name.remove_suffix(1);
    requests_[waiting_].set(name, static_cast<char>(last | ending_bits));
    mentions_[waiting_] = &mention;
    mention.ending = static_cast<std::uint8_t>(last & ending_bits);
    if (++waiting_ == batch_size) look_up_waiting();
  }

 private:
  friend class NameUnion;

  static constexpr std::size_t batch_size = 64;
  void look_up_waiting();

  NameInterner stems_;
  std::vector<Word> endings_;  // of each stem
  std::array<NameInterner::Request, batch_size> requests_;
  std::array<Mention*, batch_size> mentions_{};
  std::size_t waiting_ = 0;
};

/// The distinct names of several sets, in vertex order.
class NameUnion {
 public:
  /// Empties the sets.
  explicit NameUnion(std::span<NameSet* const> sets);

  std::size_t size() const { return size_; }
  /// What the sets' tables, and the sorting of their stems, took at the peak.
  double peak_bytes() const {
    constexpr double per_stem = 100;  // a table that has just doubled, and two copies to sort
    const double name = double(name_bytes_) / double(std::max<std::size_t>(1, size_));
    return (per_stem + 2 * name) * double(stems_.size());
  }

  /// The place of a name that was added to `sets[set]`.
  Index place_of(std::size_t set, Mention mention) const {
    const Stem& stem = stems_[set_starts_[set] + mention.stem];
    return stem.first_place + std::popcount(stem.endings & (bit_of(mention.ending) - 1));
  }
  /// The place of the first name that has the same stem.
  Index stem_place(std::size_t set, Mention mention) const {
    return stems_[set_starts_[set] + mention.stem].first_place;
  }

  Names take_names() {
    name_bytes_ = names_.bytes().size();
    return std::move(names_);
  }

 private:
  struct [[gnu::packed]] Stem {
    Word endings;  ///< in any of the sets
    Index first_place;
  };

  Names names_;
  std::size_t size_ = 0, name_bytes_ = 0;
  std::vector<std::uint64_t> set_starts_;
  Buffer<Stem> stems_;  // of one set after another
};

}  // namespace sluice
