#pragma once

#include <memory>
#include <new>
#include <vector>

namespace sluice {

/// Makes an item with `new Item` where the standard allocator uses `new Item()`.
template <class Item>
struct DefaultInitialising : std::allocator<Item> {
  DefaultInitialising() = default;
  template <class Other>
  DefaultInitialising(const DefaultInitialising<Other>& /*other*/) noexcept {}

  template <class Other>
  struct rebind {
    using other = DefaultInitialising<Other>;
  };

  /// An item made from arguments is left to std::allocator_traits.
  template <class Other>
  void construct(Other* place) {
    ::new (static_cast<void*>(place)) Other;
  }
};

/// A vector in which new items of a trivially constructible type hold no value until they are
/// written. Its pages are then first touched by the threads that fill them, and only once.
template <class Item>
using Buffer = std::vector<Item, DefaultInitialising<Item>>;

}  // namespace sluice
