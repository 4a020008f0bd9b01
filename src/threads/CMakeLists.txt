sluice_add_layer(threads SOURCES threads.cpp ON parallel USES -pthread)
sluice_add_kernels(threads pool.cpp region.cpp)
