#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "parallel/crew.hpp"
#include "sluice/detail/buffer.hpp"
#include "support/checked.hpp"

namespace sluice {

/// Items in the host's memory, which copies share, and which a crew may share too.
template <class Item>
class HostArray : public std::span<Item> {
 public:
  HostArray() = default;
  /// `owner` keeps the items alive.
  HostArray(std::span<Item> items, std::shared_ptr<const void> owner)
      : std::span<Item>(items), owner_(std::move(owner)) {}
  /// Private to this rank.
  explicit HostArray(Buffer<Item>&& items)
      : HostArray(std::make_shared<Buffer<Item>>(std::move(items))) {}

  /// Collective over the crew at work. Not initialised.
  static HostArray allocate(std::size_t count) {
    const Crew& crew = Crew::at_work();
    if (crew.is_alone()) return HostArray(Buffer<Item>(count));
    const std::shared_ptr<void> memory = crew.allocate(checked_product(count, sizeof(Item)));
    return {{static_cast<Item*>(memory.get()), count}, memory};
  }

  /// Collective over the crew at work. The members' items, end to end.
  static HostArray join(Buffer<Item> own) {
    const Crew& crew = Crew::at_work();
    if (crew.is_alone()) return HostArray(std::move(own));
    const Blocks parts = Blocks::of_sizes(crew.members(), own.size());
    HostArray all = allocate(parts.total());
    crew.meet();
    std::copy(own.begin(), own.end(), all.data() + parts.of(crew.members().rank()).begin);
    crew.meet();
    return all;
  }

  const std::shared_ptr<const void>& owner() const { return owner_; }

 private:
  explicit HostArray(const std::shared_ptr<Buffer<Item>>& items) : HostArray(*items, items) {}

  std::shared_ptr<const void> owner_;
};

}  // namespace sluice
