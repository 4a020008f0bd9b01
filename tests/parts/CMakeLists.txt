sluice_add_test(parts
  SOURCES column_sums_test.cpp components_test.cpp crew_test.cpp graph_test.cpp host_memory_test.cpp
          parallel_test.cpp plan_test.cpp shared_heap_test.cpp spread_digest_test.cpp
  USES sluice_plan sluice_reduce
  LAYOUTS 1x1 3x1 5x1)
