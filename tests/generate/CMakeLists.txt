sluice_add_test(generate SOURCES generator_test.cpp USES sluice_generate LAYOUTS 1x1 3x1)
