sluice_add_test(result_file SOURCES reader_test.cpp sample.cpp writer_test.cpp USES sluice_hdf5)
