sluice_add_test(graph_file SOURCES file_test.cpp partition_test.cpp samples.cpp
                USES sluice_graph_file kokkos_threads LAYOUTS 1x1 1x3 3x1)
