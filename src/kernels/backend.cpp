#include <string>

#include "parallel/agreement.hpp"
#include "parallel/cores.hpp"
#include "sluice/runtime.hpp"
#include "support/kokkos.hpp"

namespace sluice {

Backend::Backend(const Communicator& world, int threads) {
  try {
    world.together([&] { start_kokkos(claim_cores(world, threads)); });
  } catch (...) {
    if (Kokkos::is_initialized()) Kokkos::finalize();  // it was another rank that failed
    throw;
  }
}

Backend::~Backend() { Kokkos::finalize(); }

int Backend::threads() { return Kokkos::DefaultHostExecutionSpace().concurrency(); }

std::string Backend::name() { return Device::name(); }

std::string Backend::kokkos_version() {
  return std::to_string(KOKKOS_VERSION / 10000) + '.' + std::to_string(KOKKOS_VERSION / 100 % 100) +
         '.' + std::to_string(KOKKOS_VERSION % 100);
}

}  // namespace sluice
