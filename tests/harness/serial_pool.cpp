// Linking this into a test program gives the host's loops one thread, and needs no Kokkos.
#include "threads/pool.hpp"

int sluice::pool_size() { return 1; }

void sluice::run_on_pool(const std::function<void()>& work) { work(); }
