#pragma once

#include <span>
#include <string>

#include "device/arrays.hpp"

namespace sluice {

/// A device array of one rank's own, which its host also reads or writes. On a CPU the two are one,
/// and copies are free.
template <class Item>
struct Mirrored {
  Mirrored() = default;
  explicit Mirrored(const DeviceArray<Item>& array)
      : device(array),
        host(device_shares_memory ? on_host(array) : HostArray(Buffer<Item>(array.size()))) {}
  Mirrored(const std::string& label, std::size_t count) : Mirrored(allocate<Item>(label, count)) {}

  std::size_t size() const { return device.size(); }
  std::span<Item> to_host() const { return to_host(0, size()); }

  std::span<Item> to_host(std::size_t begin, std::size_t count) const {
    const std::span<Item> items = host.subspan(begin, count);
    if (!device_shares_memory) Kokkos::deep_copy(as_view(items), slice(device, begin, count));
    return items;
  }
  void to_device(std::size_t count) const {
    if (!device_shares_memory)
      Kokkos::deep_copy(slice(device, 0, count), as_view(host.first(count)));
  }

  DeviceArray<Item> device;
  HostArray<Item> host;
};

}  // namespace sluice
