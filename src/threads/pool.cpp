#include "threads/pool.hpp"

#include "support/kokkos.hpp"

namespace sluice {

using Pool = Kokkos::DefaultHostExecutionSpace;

int pool_size() { return can_start_host_kernel() ? Pool().concurrency() : 1; }

void run_on_pool(const std::function<void()>& work) {
  const Pool pool;
  Kokkos::parallel_for("sluice::threads::tasks",
                       Kokkos::RangePolicy<Pool>(pool, 0, pool_size()).set_chunk_size(1),
                       [&work](int /*thread*/) { work(); });
  pool.fence();
}

}  // namespace sluice
