sluice_add_test(result_file SOURCES reader_test.cpp sample.cpp writer_test.cpp
                USES sluice_hdf5 kokkos_threads LAYOUTS 1x1 1x3)
