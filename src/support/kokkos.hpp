// The project's one doorway to Kokkos: what differs between its versions, and a few shorthands.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <Kokkos_Core.hpp>

#include "sluice/detail/buffer.hpp"
#include "support/pages.hpp"
#include "support/widest_vectors.hpp"

namespace sluice {

using Device = Kokkos::DefaultExecutionSpace;
using DeviceMemory = Device::memory_space;

inline constexpr bool device_is_host = std::is_same_v<DeviceMemory, Kokkos::HostSpace>;

template <class Item>
using DeviceArray = Kokkos::View<Item*, DeviceMemory>;

inline void start_kokkos(int threads, int gpu) {
#if KOKKOS_VERSION >= 30700
  Kokkos::initialize(Kokkos::InitializationSettings()
                         .set_num_threads(threads)
                         .set_device_id(gpu)
                         .set_disable_warnings(true));
#else
  Kokkos::InitArguments arguments;
  arguments.num_threads = threads;
  arguments.device_id = gpu;
  arguments.disable_warnings = true;
  Kokkos::initialize(arguments);
#endif
}

/// Before version 4, only the thread that started Kokkos may, and only outside a kernel.
inline bool can_start_host_kernel() {
#if KOKKOS_VERSION >= 40000
  return Kokkos::is_initialized() && !Kokkos::is_finalized();
#else
  return Kokkos::is_initialized() && !Kokkos::DefaultHostExecutionSpace::in_parallel();
#endif
}

/// Throws if the device has reported a fault, which Kokkos itself checks only in debug builds.
inline void check_launch([[maybe_unused]] const std::string& label) {
#ifdef KOKKOS_ENABLE_CUDA
  const cudaError_t status = cudaGetLastError();
  if (status == cudaErrorMemoryAllocation) throw std::bad_alloc();
  if (status != cudaSuccess) throw std::runtime_error(label + ": " + cudaGetErrorString(status));
#endif
}

/// Room for `count` items, not initialised. Throws std::bad_alloc if there is none.
template <class Item>
DeviceArray<Item> allocate(const std::string& label, std::size_t count) {
  try {
    DeviceArray<Item> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), count);
    if (device_is_host) prefer_huge_pages(array.data(), count * sizeof(Item));
    return array;
  } catch (const std::runtime_error&) {
    check_launch(label);  // after a fault in an earlier kernel, every allocation fails
    throw std::bad_alloc();
  }
}

template <class Item>
auto as_view(std::span<Item> items) {
  return Kokkos::View<Item*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>(items.data(),
                                                                         items.size());
}

template <class View>
auto slice(const View& view, std::size_t begin, std::size_t count) {
  return Kokkos::subview(view, Kokkos::make_pair(begin, begin + count));
}

#ifdef SLUICE_SEPARATE_MIRRORS  // for tests: a forgotten copy then fails on a CPU too
inline constexpr bool device_shares_memory = false;
#else
inline constexpr bool device_shares_memory = device_is_host;
#endif

template <class Items>
auto upload(const std::string& label, const Items& items) {
  auto copy = allocate<typename Items::value_type>(label, items.size());
  Kokkos::deep_copy(copy, as_view(std::span<const typename Items::value_type>(items)));
  return copy;
}

/// Lets kernels read `items`, which must outlive the result. On a CPU nothing is copied.
template <class Items>
DeviceArray<const typename Items::value_type> lend(const std::string& label, const Items& items) {
  if (!device_shares_memory) return upload(label, items);
  return DeviceArray<const typename Items::value_type>(items.data(), items.size());
}

template <class Item>
Buffer<Item> download(const DeviceArray<Item>& array) {
  Buffer<Item> items(array.size());
  Kokkos::deep_copy(as_view(std::span(items)), array);
  return items;
}

template <class Item>
auto mirror_of(const DeviceArray<Item>& device) {
  using Mirror = typename DeviceArray<Item>::HostMirror;
  if constexpr (device_shares_memory) {
    return Mirror(device);
  } else {
    return Mirror(Kokkos::view_alloc(Kokkos::WithoutInitializing, device.label()), device.size());
  }
}

/// A device array that the host also reads or writes. On a CPU the two are one, and copies are
/// free.
template <class Item>
struct Mirrored {
  Mirrored() = default;
  explicit Mirrored(const DeviceArray<Item>& array) : device(array), host(mirror_of(device)) {}
  Mirrored(const std::string& label, std::size_t count) : Mirrored(allocate<Item>(label, count)) {}

  std::size_t size() const { return device.size(); }
  std::span<Item> to_host() const { return to_host(0, size()); }

  std::span<Item> to_host(std::size_t begin, std::size_t count) const {
    if (!device_shares_memory) {
      Kokkos::deep_copy(slice(host, begin, count), slice(device, begin, count));
    }
    return {host.data() + begin, count};
  }
  void to_device(std::size_t count) const {
    if (!device_shares_memory) Kokkos::deep_copy(slice(device, 0, count), slice(host, 0, count));
  }

  DeviceArray<Item> device;
  typename DeviceArray<Item>::HostMirror host;
};

}  // namespace sluice
