#include "model/name_interner.hpp"

#include <functional>

#include "support/release.hpp"

namespace sluice {

Index NameInterner::intern(std::string_view name) {
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].name != no_index; at = (at + 1) & mask) {
    if (slots_[at].hash == hash && names_[slots_[at].name] == name) return slots_[at].name;
  }
  const Index index = checked_index(names_.size(), "names");
  slots_[at] = {hash, index};
  names_.push_back(name);
  if (names_.size() > slots_.size() / 4 * 3) grow();
  return index;
}

Names NameInterner::take_names() && {
  release(slots_);
  return std::move(names_);
}

void NameInterner::grow() {
  std::vector<Slot> larger(2 * slots_.size());
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.name == no_index) continue;
    std::size_t at = slot.hash & mask;
    while (larger[at].name != no_index) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace sluice
