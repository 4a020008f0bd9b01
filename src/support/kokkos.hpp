// The project's one doorway to Kokkos: what differs between its versions.
#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>

#include <Kokkos_Core.hpp>

#include "support/widest_vectors.hpp"

/// Leaves out the code that only a CPU runs, which a GPU's compiler might refuse.
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
#define SLUICE_GPU_BUILD
#endif

namespace sluice {

using Device = Kokkos::DefaultExecutionSpace;
using DeviceMemory = Device::memory_space;

inline constexpr bool device_is_host = std::is_same_v<DeviceMemory, Kokkos::HostSpace>;

template <class Item>
using DeviceView = Kokkos::View<Item*, DeviceMemory>;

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
/// SYCL throws by itself.
inline void check_launch([[maybe_unused]] const std::string& label) {
#if defined(KOKKOS_ENABLE_CUDA)
  const cudaError_t status = cudaGetLastError();
  if (status == cudaErrorMemoryAllocation) throw std::bad_alloc();
  if (status != cudaSuccess) throw std::runtime_error(label + ": " + cudaGetErrorString(status));
#elif defined(KOKKOS_ENABLE_HIP)
  const hipError_t status = hipGetLastError();
  if (status == hipErrorOutOfMemory) throw std::bad_alloc();
  if (status != hipSuccess) throw std::runtime_error(label + ": " + hipGetErrorString(status));
#endif
}

}  // namespace sluice
