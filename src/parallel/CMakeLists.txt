sluice_add_layer(parallel
  SOURCES agreement.cpp collectives.cpp communicator.cpp cores.cpp crew.cpp device_memory.cpp
          host_memory.cpp launch.cpp messages.cpp shared_heap.cpp shared_region.cpp
  ON support USES fmt::fmt)
target_link_libraries(sluice_parallel PUBLIC MPI::MPI_CXX)
