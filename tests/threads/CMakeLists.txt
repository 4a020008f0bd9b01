sluice_add_test(threads SOURCES threads_test.cpp USES sluice_threads kokkos_threads LAYOUTS 1x1 1x3)
