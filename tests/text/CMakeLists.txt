sluice_add_test(text SOURCES blocks_test.cpp files_test.cpp graph_test.cpp large_test.cpp
                        reading.cpp tables_test.cpp
                USES sluice_text ZLIB::ZLIB kokkos_threads LAYOUTS 1x1 1x3 3x1 2x3 5x1)
