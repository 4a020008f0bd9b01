sluice_add_test(graph_file SOURCES file_test.cpp partition_test.cpp samples.cpp
                USES sluice_graph_file LAYOUTS 1x1 3x1)
