#pragma once

#include <cstdint>
#include <memory>

#include "support/checked.hpp"

namespace sluice::verify {

/// A hash table of about 10 bytes for each key. Neither a key nor a value is `no_index`.
class IndexMap {
 public:
  /// If the keys of one table go into another in the order of for_each(), the two need different
  /// salts. Otherwise those keys would pile up in one stretch of slots.
  explicit IndexMap(Index salt = 0) : salt_(salt) {}

  Index size() const { return size_; }

  /// `no_index` if it lacks the key.
  Index find(Index key) const { return size_ == 0 ? no_index : slot_of(key).value; }

  /// A new key's value is `no_index`, and the caller sets it before the next call.
  Index& operator[](Index key) {
    if (size_ == 0) return add(key);
    Slot& slot = slot_of(key);
    return slot.key == key ? slot.value : add(key);
  }

  /// Calls `visit(key, value)`, which must not add to this table.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Index i = 0; i < capacity_; ++i) {
      if (slots_[i].key != no_index) visit(slots_[i].key, slots_[i].value);
    }
  }

 private:
  struct Slot {
    Index key = no_index, value = no_index;
  };
  /// A vector would make each of the many small tables a third larger.
  using Slots = std::unique_ptr<Slot[]>;  // NOLINT(modernize-avoid-c-arrays)

  /// The slot that has the key, or else the free one where it belongs.
  Slot& slot_of(Index key) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    std::uint64_t hash = (std::uint64_t{salt_} << 32 | key) * golden_ratio;
    hash = (hash ^ hash >> 32) * golden_ratio;
    std::uint64_t at = (hash >> 32) * capacity_ >> 32;
    while (slots_[at].key != key && slots_[at].key != no_index) {
      if (++at == capacity_) at = 0;
    }
    return slots_[at];
  }

  Index& add(Index key);
  void grow();

  Slots slots_;
  Index size_ = 0, capacity_ = 0, salt_;
};

}  // namespace sluice::verify
