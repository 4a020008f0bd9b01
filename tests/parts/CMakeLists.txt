sluice_add_test(parts
  SOURCES column_sums_test.cpp graph_test.cpp parallel_test.cpp plan_test.cpp prepare_test.cpp
  USES sluice_plan sluice_prepare sluice_reduce
  LAYOUTS 1x1 3x1 5x1)
