#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sluice/witness.hpp"
#include "verify/paths/index_map.hpp"

namespace sluice::verify {

inline std::uint64_t saturating_sum(std::uint64_t first, std::uint64_t second) {
  return first > uncountable - second ? uncountable : first + second;
}

/// The least length that was offered for each key of each row. Most of a search's memory is here,
/// so a length is kept as a code of 31 bits: a short one stands for itself, and the long ones,
/// of which few are distinct, are numbered.
class LengthTable {
 public:
  /// What the table knows of a key.
  struct Known {
    std::uint64_t length;
    bool is_final;
    /// Each uncountable length has its own, and a later one has a greater.
    Index code;

    bool was_offered() const { return code != no_index; }
    /// A strict order, in which a length comes after those that it was summed from.
    bool precedes(const Known& other) const {
      return length != other.length ? length < other.length : code < other.code;
    }
  };

  /// Whether the key is new, or is not final and had a greater length.
  bool offer(Index row, Index key, std::uint64_t length) {
    if (row >= rows_.size()) add_rows(row + 1);
    Index& value = rows_[row][key];
    if (value != no_index && ((value & final_bit) != 0 || length_of(value) <= length)) return false;
    size_ += value == no_index ? 1 : 0;
    value = length < short_lengths ? static_cast<Index>(length) : number(length);
    return true;
  }

  /// Of a key that was offered. Nothing replaces its length from now on.
  void make_final(Index row, Index key) { rows_[row][key] |= final_bit; }

  /// A key that was never offered is not final, and has no meaningful length.
  Known find(Index row, Index key) const {
    const Index value = row < rows_.size() ? rows_[row].find(key) : no_index;
    if (value == no_index) return {uncountable, false, no_index};
    const Index code = value & ~final_bit;
    return {length_of(code), code != value, code};
  }

  /// Calls `visit(key, length)`, which must not offer anything to this table.
  template <class Visit>
  void for_each_in(Index row, Visit visit) const {
    if (row >= rows_.size()) return;
    rows_[row].for_each([&](Index key, Index value) { visit(key, length_of(value & ~final_bit)); });
  }

  /// The keys of all the rows.
  std::uint64_t size() const { return size_; }

 private:
  static constexpr Index final_bit = Index{1} << 31, short_lengths = Index{1} << 30;

  std::uint64_t length_of(Index code) const {
    return code < short_lengths ? code : long_lengths_[code - short_lengths];
  }
  Index number(std::uint64_t long_length);
  void add_rows(Index count);

  std::vector<IndexMap> rows_;
  std::uint64_t size_ = 0;
  std::vector<std::uint64_t> long_lengths_;
  std::unordered_map<std::uint64_t, Index> codes_;  // of those
};

}  // namespace sluice::verify
