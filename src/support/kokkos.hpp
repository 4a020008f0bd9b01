// The project's one doorway to Kokkos: what differs between its versions, and a few shorthands.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <Kokkos_Core.hpp>

#include "support/pages.hpp"
#include "support/widest_vectors.hpp"

namespace sluice {

using Device = Kokkos::DefaultExecutionSpace;
using DeviceMemory = Device::memory_space;

inline constexpr bool device_is_host = std::is_same_v<DeviceMemory, Kokkos::HostSpace>;

template <class Item>
using DeviceArray = Kokkos::View<Item*, DeviceMemory>;

/// For items of equal cost.
inline auto each_of(std::size_t count) {
  return Kokkos::RangePolicy<Device, Kokkos::IndexType<std::size_t>>(0, count);
}

/// For few, large items of unequal cost: a thread takes the next one when it is free.
inline auto tasks(std::size_t count) {
  using Sharing = std::conditional_t<device_is_host, Kokkos::Dynamic, Kokkos::Static>;
  Kokkos::RangePolicy<Device, Kokkos::IndexType<std::size_t>, Kokkos::Schedule<Sharing>> policy(
      0, count);
  return policy.set_chunk_size(1);
}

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

/// Reads a value that other threads of the same kernel change with atomics.
template <class Number>
KOKKOS_INLINE_FUNCTION Number shared_load(const Number& value) {
#if KOKKOS_VERSION >= 40000
  return Kokkos::atomic_load(const_cast<Number*>(&value));
#else
  return *static_cast<const volatile Number*>(&value);
#endif
}

/// Orders this thread's reads and writes around an atomic update. On x86 the update itself does.
KOKKOS_INLINE_FUNCTION void fence_beside_atomic() {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
#else
  Kokkos::memory_fence();
#endif
}

/// Room for `count` items, not initialised. Throws std::bad_alloc, whatever Kokkos throws.
template <class Item>
DeviceArray<Item> allocate(const std::string& label, std::size_t count) {
  try {
    DeviceArray<Item> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), count);
    if (device_is_host) prefer_huge_pages(array.data(), count * sizeof(Item));
    return array;
  } catch (const std::runtime_error&) {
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

template <class Item>
DeviceArray<Item> upload(const std::string& label, std::span<const Item> items) {
  DeviceArray<Item> copy = allocate<Item>(label, items.size());
  Kokkos::deep_copy(copy, as_view(items));
  return copy;
}

/// Frees the host's copy at once, so that only one array at a time is held twice.
template <class Item>
DeviceArray<Item> upload(const std::string& label, std::vector<Item>&& items) {
  const std::vector<Item> dropped = std::move(items);
  return upload<Item>(label, std::span(dropped));
}

template <class Item>
std::vector<Item> download(const DeviceArray<Item>& array) {
  std::vector<Item> items(array.size());
  Kokkos::deep_copy(as_view(std::span(items)), array);
  return items;
}

template <class Item>
auto mirror_of(const DeviceArray<Item>& device) {
#ifdef SLUICE_SEPARATE_MIRRORS  // for tests: a forgotten copy then fails on a CPU too
  return Kokkos::create_mirror(device);
#else
  return Kokkos::create_mirror_view(device);
#endif
}

/// A device array that the host also reads or writes. On a CPU the two are one, and copies are
/// free.
template <class Item>
struct Mirrored {
  Mirrored() = default;
  Mirrored(const std::string& label, std::size_t count)
      : device(allocate<Item>(label, count)), host(mirror_of(device)) {}

  std::span<Item> to_host(std::size_t begin, std::size_t count) const {
    Kokkos::deep_copy(slice(host, begin, count), slice(device, begin, count));
    return {host.data() + begin, count};
  }
  void to_device(std::size_t count) const {
    Kokkos::deep_copy(slice(device, 0, count), slice(host, 0, count));
  }

  DeviceArray<Item> device;
  decltype(mirror_of(DeviceArray<Item>())) host;
};

}  // namespace sluice
