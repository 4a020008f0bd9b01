#include "parallel/device_memory.hpp"

#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

namespace sluice {

bool mpi_takes_device_memory() {
  // Builds without CUDA define the macro too, as 0; builds with it can still have it switched off.
#if defined(SLUICE_KERNELS_USE_CUDA) && defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  return MPIX_Query_cuda_support() == 1;
#else
  return false;
#endif
}

}  // namespace sluice
