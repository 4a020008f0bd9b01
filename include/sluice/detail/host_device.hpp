#pragma once

/// Marks a function that kernels call, in a header that must not include Kokkos.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define SLUICE_HOST_DEVICE __host__ __device__
#else
#define SLUICE_HOST_DEVICE
#endif

/// Defined while a CUDA, HIP or SYCL compiler makes the device's code, and not the host's.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define SLUICE_DEVICE_PASS
#endif
