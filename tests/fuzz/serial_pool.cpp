// The fuzzer is built without Kokkos, so its readers have one thread.
#include "threads/pool.hpp"

int sluice::pool_size() { return 1; }

void sluice::run_on_pool(const std::function<void()>& work) { work(); }
