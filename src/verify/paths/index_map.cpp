#include "verify/paths/index_map.hpp"

#include <span>
#include <utility>

namespace sluice::verify {

Index& IndexMap::add(Index key) {
  if (std::uint64_t{8} * (size_ + 1) > std::uint64_t{7} * capacity_) grow();
  ++size_;
  Slot& slot = slot_of(key);
  slot.key = key;
  return slot.value;
}

void IndexMap::grow() {
  // An odd number of slots fills a block of the allocator, which has a header as large as a slot.
  const Index capacity = checked_index((std::uint64_t{5} * capacity_ / 4 + 2) | 1, "partial paths");
  const Slots old = std::exchange(slots_, Slots(new Slot[capacity]));
  for (const Slot& slot : std::span(old.get(), std::exchange(capacity_, capacity))) {
    if (slot.key != no_index) slot_of(slot.key) = slot;
  }
}

}  // namespace sluice::verify
