// The kernels' arrays, and their ways to and from the host. Where a crew is at work, every function
// here but lend() and slice() is collective over it; see parallel/crew.hpp.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "device/workspace.hpp"
#include "parallel/host_array.hpp"
#include "sluice/detail/buffer.hpp"
#include "support/checked.hpp"
#include "support/kokkos.hpp"
#include "support/pages.hpp"

namespace sluice {

#ifdef SLUICE_SEPARATE_MIRRORS  // for tests: a forgotten copy then fails on a CPU too
inline constexpr bool device_shares_memory = false;
#else
inline constexpr bool device_shares_memory = device_is_host;
#endif

/// On a GPU, the only memory that an array may have without owning it is a Workspace's.
struct BlockOwner {
  BlockOwner() = default;
  BlockOwner(const std::shared_ptr<const void>& /*on_the_host*/) {}

  Workspace::Block block;
};
/// Keeps such memory alive.
using Owner = std::conditional_t<device_is_host, std::shared_ptr<const void>, BlockOwner>;

inline Owner owner_of(const Workspace::Block& block) {
#ifdef SLUICE_GPU_BUILD
  BlockOwner owner;
  owner.block = block;
  return owner;
#else
  return std::make_shared<const Workspace::Block>(block);
#endif
}

/// A view whose memory may also be a crew's, a Workspace's, or a Buffer's that it has taken over.
template <class Item>
struct DeviceArray : DeviceView<Item> {
  DeviceArray() = default;
  explicit DeviceArray(const DeviceView<Item>& view, Owner keeper = {})
      : DeviceView<Item>(view), owner(std::move(keeper)) {}
  /// Adds `const`.
  template <class Other>
  DeviceArray(const DeviceArray<Other>& other) : DeviceView<Item>(other), owner(other.owner) {}

  Owner owner;
};

/// Only on a CPU.
template <class Item>
DeviceArray<Item> as_device_array(const HostArray<Item>& items) {
  return DeviceArray<Item>(DeviceView<Item>(items.data(), items.size()), items.owner());
}

/// Room for `count` items, not initialised. Throws std::bad_alloc if there is none.
template <class Item>
DeviceArray<Item> allocate(const std::string& label, std::size_t count) {
  if (!Crew::at_work().is_alone()) return as_device_array(HostArray<Item>::allocate(count));
  if (const auto block = Workspace::take(checked_product(count, sizeof(Item)))) {
    void* const bytes = block->data();
    return DeviceArray<Item>(DeviceView<Item>(static_cast<Item*>(bytes), count), owner_of(*block));
  }
  try {
    const DeviceView<Item> view(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), count);
    if (device_is_host) prefer_huge_pages(view.data(), count * sizeof(Item));
    return DeviceArray<Item>(view);
  } catch (const std::runtime_error&) {
    check_launch(label);  // after a fault in an earlier kernel, every allocation fails
    throw std::bad_alloc();
  }
}

template <class Item>
DeviceArray<Item> slice(const DeviceArray<Item>& array, std::size_t begin, std::size_t count) {
  return DeviceArray<Item>(Kokkos::subview(array, Kokkos::make_pair(begin, begin + count)),
                           array.owner);
}

template <class Item>
auto as_view(std::span<Item> items) {
  return Kokkos::View<Item*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>(items.data(),
                                                                         items.size());
}

/// A copy of the leader's `items`.
template <class Items, class Item = typename Items::value_type>
DeviceArray<Item> upload(const std::string& label, const Items& items) {
  const Crew& crew = Crew::at_work();
  DeviceArray<Item> copy = allocate<Item>(label, crew.from_leader(items.size()));
  crew.lead([&] { Kokkos::deep_copy(copy, as_view(std::span<const Item>(items))); });
  return copy;
}

/// For kernels to use items that the host has no more need of. On a CPU nothing is copied.
template <class Item>
DeviceArray<Item> hand_over(const std::string& label, const HostArray<Item>& items) {
  return device_shares_memory ? as_device_array(items) : upload(label, items);
}

/// The members' items, end to end.
template <class Item>
DeviceArray<Item> join(const std::string& label, Buffer<Item> own) {
  return hand_over(label, HostArray<Item>::join(std::move(own)));
}

/// Lets kernels read `items`, which every member has, and which must outlive the result.
template <class Items, class Item = typename Items::value_type>
DeviceArray<const Item> lend(const std::string& label, const Items& items) {
  if (!device_shares_memory) return upload(label, items);
  return DeviceArray<const Item>(DeviceView<const Item>(items.data(), items.size()));
}

/// A copy for each member.
template <class Item>
Buffer<std::remove_const_t<Item>> download(const DeviceArray<Item>& array) {
  Buffer<std::remove_const_t<Item>> items(array.size());
  Crew::at_work().meet();
  Kokkos::deep_copy(as_view(std::span(items)), array);
  return items;
}

/// For the host to read, until a kernel next changes the array. On a CPU nothing is copied.
template <class Item>
HostArray<Item> on_host(const DeviceArray<Item>& array) {
  if (!device_shares_memory) return HostArray<Item>(download(array));
  Crew::at_work().meet();
  return {{array.data(), array.size()}, std::make_shared<DeviceArray<Item>>(array)};
}

template <class Item>
Item read_item(const DeviceArray<Item>& array, std::size_t index) {
  if (!device_shares_memory) return download(slice(array, index, 1)).front();
  Crew::at_work().meet();
  return array.data()[index];
}

}  // namespace sluice
