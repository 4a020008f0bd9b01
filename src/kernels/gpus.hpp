// What Kokkos does not tell about a machine's GPUs, from each vendor's own runtime.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "sluice/error.hpp"
#include "support/kokkos.hpp"

namespace sluice {

struct Gpu {
  std::array<char, 32> address{};  ///< on its machine; launchers renumber the GPUs for each rank
  std::uint64_t free_memory = 0;
};

/// May be called before Kokkos starts. In a build for GPUs, it throws if there are none.
inline int count_gpus();
/// The one that Kokkos has started on.
inline Gpu own_gpu();

[[noreturn]] inline void throw_no_gpu(const std::string& reason) {
  throw Error(Fault::out_of_resource, "no GPU can be used: " + reason,
              "Run where each rank can see a GPU, or use a build for CPUs.");
}

#if defined(KOKKOS_ENABLE_CUDA)

inline void check_gpu(cudaError_t status) {
  if (status != cudaSuccess) throw_no_gpu(cudaGetErrorString(status));
}

int count_gpus() {
  int count = 0;
  check_gpu(cudaGetDeviceCount(&count));
  return count;
}

Gpu own_gpu() {
  Gpu gpu;
  std::size_t total = 0;
  check_gpu(cudaDeviceGetPCIBusId(gpu.address.data(), static_cast<int>(gpu.address.size()),
                                  Device().cuda_device()));
  check_gpu(cudaMemGetInfo(&gpu.free_memory, &total));
  return gpu;
}

#elif defined(KOKKOS_ENABLE_HIP)

inline void check_gpu(hipError_t status) {
  if (status != hipSuccess) throw_no_gpu(hipGetErrorString(status));
}

int count_gpus() {
  int count = 0;
  check_gpu(hipGetDeviceCount(&count));
  return count;
}

Gpu own_gpu() {
  Gpu gpu;
  std::size_t total = 0;
  check_gpu(hipDeviceGetPCIBusId(gpu.address.data(), static_cast<int>(gpu.address.size()),
                                 Device().hip_device()));
  check_gpu(hipMemGetInfo(&gpu.free_memory, &total));
  return gpu;
}

#elif defined(KOKKOS_ENABLE_SYCL)

static_assert(KOKKOS_VERSION >= 40300, "Sluice needs Kokkos 4.3 or later for SYCL.");

int count_gpus() {
  if (sycl::device::get_devices().empty()) throw_no_gpu("SYCL lists no device");
  return Kokkos::num_devices();
}

/// The tiles of one card share a bus address, so this takes their UUIDs. Not every driver has them,
/// or knows the free memory.
Gpu own_gpu() {
  namespace intel = sycl::ext::intel::info::device;
  const sycl::device device = Device().sycl_queue().get_device();
  Gpu gpu;
  if (device.has(sycl::aspect::ext_intel_device_info_uuid)) {
    std::ranges::copy(device.get_info<intel::uuid>(), gpu.address.begin());
  } else {
    std::ranges::copy(std::to_string(Kokkos::device_id()), gpu.address.begin());
  }
  gpu.free_memory = device.has(sycl::aspect::ext_intel_free_memory)
                        ? device.get_info<intel::free_memory>()
                        : device.get_info<sycl::info::device::global_mem_size>();
  return gpu;
}

#else

static_assert(device_is_host, "Of Kokkos's GPU back ends, Sluice takes CUDA, HIP and SYCL.");
int count_gpus() { return 0; }
Gpu own_gpu() { return {}; }

#endif

}  // namespace sluice
