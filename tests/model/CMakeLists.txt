sluice_add_test(model SOURCES building_test.cpp lists_test.cpp random_names.cpp
                USES sluice_model kokkos_threads LAYOUTS 1x1 1x3 3x1 2x3)
