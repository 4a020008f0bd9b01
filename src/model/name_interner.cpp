#include "model/name_interner.hpp"

#include <array>
#include <bit>
#include <functional>
#include <utility>

#include "support/bits.hpp"

namespace sluice {
namespace {

/// Keys that differ only in their last 4 bits stay neighbours: inputs tend to name vertices by
/// number, and to mention near numbers together.
std::size_t home_of(std::uint64_t key) { return (scramble(key >> 4) >> 24) + (key & 15); }

/// Far enough to leave a run of such neighbours, and odd, so that every slot is tried.
constexpr std::size_t probe_step = 17;

}  // namespace

/// The head's last byte is not mixed in, so that long names stay neighbours as short ones do.
void NameInterner::Request::set_long(std::string_view head, char last) {
  const std::uint64_t hash = std::hash<std::string_view>()(head.substr(0, head.size() - 1));
  key_ =
      hash >> 8 ^ static_cast<unsigned char>(last) << 8 ^ static_cast<unsigned char>(head.back());
  text_.assign(head).push_back(last);
}

inline Index NameInterner::find_or_add(const Request& request, std::size_t home) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = home & mask;
  for (; slots_[at].name != no_index; at = (at + probe_step) & mask) {
    const Slot slot = slots_[at];
    if (slot.key != request.key_) continue;
    if (!is_hash(slot.key) || names_[slot.name] == request.text_) return slot.name;
  }
  return add(request, at);
}

Index NameInterner::intern(std::string_view name) {
  if (!name.empty()) {
    request_.set(name.substr(0, name.size() - 1), name.back());
    return find_or_add(request_, home_of(request_.key_));
  }
  if (empty_name_ == no_index) {
    empty_name_ = checked_index(names_.size(), "names");
    names_.push_back(name);
  }
  return empty_name_;
}

void NameInterner::intern(std::span<const Request> requests, std::span<Index> numbers) {
  const std::size_t mask = slots_.size() - 1;
  for (const Request& request : requests) __builtin_prefetch(&slots_[home_of(request.key_) & mask]);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    numbers[i] = find_or_add(requests[i], home_of(requests[i].key_));
  }
}

Index NameInterner::add(const Request& request, std::size_t slot) {
  const Index index = checked_index(names_.size(), "names");
  if (is_hash(request.key_)) {
    names_.push_back(request.text_);
  } else {
    const std::uint64_t name_key = std::rotl(request.key_, 8);
    const auto text = std::bit_cast<std::array<char, key_bytes>>(__builtin_bswap64(name_key));
    names_.push_back({text.begin() + std::countl_zero(name_key) / 8, text.end()});
  }
  slots_[slot] = {request.key_, index};
  if (names_.size() > slots_.size() / 2) grow();
  return index;
}

void NameInterner::grow() {
  std::vector<Slot> larger(2 * slots_.size());
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.name == no_index) continue;
    std::size_t at = home_of(slot.key) & mask;
    while (larger[at].name != no_index) at = (at + probe_step) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace sluice
