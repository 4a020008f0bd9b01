sluice_add_layer(parallel
  SOURCES agreement.cpp cgroups.cpp collectives.cpp communicator.cpp cores.cpp crew.cpp device_memory.cpp
          host_memory.cpp launch.cpp messages.cpp shared_heap.cpp shared_region.cpp
  ON support USES fmt::fmt)
target_link_libraries(sluice_parallel PUBLIC MPI::MPI_CXX)
if(Kokkos_ENABLE_CUDA)  # a CUDA-aware MPI cannot read the memory of other vendors' GPUs
  set_source_files_properties(device_memory.cpp PROPERTIES COMPILE_DEFINITIONS SLUICE_KERNELS_USE_CUDA)
endif()
