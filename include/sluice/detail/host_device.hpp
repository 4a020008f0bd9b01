#pragma once

/// Marks a function that kernels call, in a header that must not include Kokkos.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define SLUICE_HOST_DEVICE __host__ __device__
#else
#define SLUICE_HOST_DEVICE
#endif
