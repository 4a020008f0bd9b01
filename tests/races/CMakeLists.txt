if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR Kokkos_ENABLE_SYCL)
  return()
endif()

# The solver's random tests, on kernels that ThreadSanitizer watches. It cannot see how GCC's OpenMP
# library orders its threads, so here the kernels run on plain threads, and the host's loops on one.
# The linker takes these objects in place of the libraries' own.
get_property(kernels GLOBAL PROPERTY SLUICE_KERNEL_SOURCES)
list(FILTER kernels EXCLUDE REGEX "/threads/pool\\.cpp$")
sluice_add_kokkos_objects(watched_kernels ${kernels})
target_include_directories(watched_kernels BEFORE PRIVATE shadow ..)
set_target_properties(watched_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(watched_kernels PRIVATE -fsanitize=thread -O1 -g1)

sluice_add_test(races SOURCES plain_threads.cpp openmp_order.cpp ../harness/serial_pool.cpp
                              $<TARGET_OBJECTS:watched_kernels>
                USES solver_tests LAYOUTS 1x3 2x3)
target_link_options(test_races PRIVATE -fsanitize=thread LINKER:--wrap=GOMP_parallel)

# Open MPI takes two locks of its own in both orders, which the deadlock detector would report.
set_property(TEST races.1x3 races.2x3 APPEND PROPERTY ENVIRONMENT
             "TSAN_OPTIONS=halt_on_error=1 detect_deadlocks=0")
set_property(TEST races.1x3 APPEND PROPERTY ENVIRONMENT GTEST_FILTER=RandomProblems.*)
set_property(TEST races.2x3 APPEND PROPERTY ENVIRONMENT
             GTEST_FILTER=*.HubsInEveryVariant:*.OneSetLongerThanTheBuffer:*.DenseSummaries)
# A filter that matches nothing would pass.
set_tests_properties(races.1x3 races.2x3 PROPERTIES FAIL_REGULAR_EXPRESSION "[^0-9]0 tests")
