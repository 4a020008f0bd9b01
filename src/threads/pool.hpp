// The threads of Kokkos's host execution space, behind an interface that needs no Kokkos header.
#pragma once

#include <functional>

namespace sluice {

/// The threads that the caller may start work on; 1 if Kokkos is not running.
int pool_size();

/// Calls `work`, which must not throw, once for each of them, and waits for all the calls.
void run_on_pool(const std::function<void()>& work);

}  // namespace sluice
