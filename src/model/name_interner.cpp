#include "model/name_interner.hpp"

#include <functional>

#include "support/release.hpp"

namespace sluice {
namespace {

constexpr std::uint64_t is_hashed = std::uint64_t{1} << 63;

/// A name of up to 7 bytes is its own key, so finding it reads nothing but its slot.
std::uint64_t key_of(std::string_view name) {
  if (name.size() >= sizeof(std::uint64_t)) return std::hash<std::string_view>()(name) | is_hashed;
  std::uint64_t key = 1;
  for (const char byte : name) key = key << 8 | static_cast<unsigned char>(byte);
  return key;
}

/// Keys that differ only in their last 4 bits stay neighbours: inputs tend to name vertices by
/// number, and to mention near numbers together.
std::size_t home_of(std::uint64_t key, std::size_t mask) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const std::uint64_t mixed = (key >> 4) * golden_ratio;
  return (((mixed ^ mixed >> 32) * golden_ratio >> 24) + (key & 15)) & mask;
}

/// Far enough to leave a run of such neighbours, and odd, so that every slot is tried.
constexpr std::size_t probe_step = 17;

}  // namespace

Index NameInterner::intern(std::string_view name) {
  const std::uint64_t key = key_of(name);
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = home_of(key, mask);
  for (; slots_[at].name != no_index; at = (at + probe_step) & mask) {
    if (slots_[at].key == key && (key < is_hashed || names_[slots_[at].name] == name)) {
      return slots_[at].name;
    }
  }
  const Index index = checked_index(names_.size(), "names");
  slots_[at] = {key, index};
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
    std::size_t at = home_of(slot.key, mask);
    while (larger[at].name != no_index) at = (at + probe_step) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace sluice
