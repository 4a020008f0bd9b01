// Start-up and shut-down for programs that do not run MPI and Kokkos themselves.
#pragma once

#include <string>

#include "sluice/communicator.hpp"

namespace sluice {

/// Starts MPI if a launcher (mpirun, srun) started this process, and ends it when destroyed.
class Launch {
 public:
  Launch();
  ~Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  const Communicator& world() const { return world_; }

 private:
  Communicator world_;
};

/// Starts Kokkos, which must outlive every Solver. One per process.
class Backend {
 public:
  /// Collective. With `threads` 0, a rank takes OMP_NUM_THREADS or else its share of the cores.
  explicit Backend(const Communicator& world, int threads = 0);
  ~Backend();
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  static int threads();
  /// Where kernels run: "OpenMP", "Cuda", "Serial"...
  static std::string name();
  static std::string kokkos_version();

  /// The most ranks that share a GPU; 0 if kernels run on the host. A rank takes the GPU whose
  /// number is its place among the ranks of its machine, modulo the GPUs that it can see.
  int ranks_per_gpu() const { return ranks_per_gpu_; }

 private:
  int ranks_per_gpu_ = 0;
};

}  // namespace sluice
