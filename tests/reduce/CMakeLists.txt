find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
add_library(reference_sums STATIC reference.cpp)
target_include_directories(reference_sums SYSTEM PRIVATE ${MPFR_INCLUDE_DIR})
target_link_libraries(reference_sums PRIVATE sluice_test_main ${MPFR_LIBRARY})
sluice_set_flags(reference_sums)

sluice_add_test(reduce SOURCES exact_test.cpp spans_test.cpp USES sluice_reduce reference_sums
                LAYOUTS 1x1 2x1 5x1)

# With flags that a user's program may have, and Sluice's own never do.
sluice_add_kokkos_objects(view_sums view_sums.cpp)
target_include_directories(view_sums PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(view_sums PRIVATE -ffp-contract=fast)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(view_sums PRIVATE -mfma)
endif()
target_link_libraries(view_sums PUBLIC sluice_reduce)
sluice_add_test(reduce_views SOURCES views_test.cpp USES view_sums reference_sums LAYOUTS 1x3 3x2)

# The manual's example, as it is printed there. Fast math in a program that sums spans is harmless.
set(page ${PROJECT_SOURCE_DIR}/docs/reduce.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```cpp([^`]*)```" text "${text}")
file(CONFIGURE OUTPUT example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(reduce_example ${CMAKE_CURRENT_BINARY_DIR}/example.cpp)
target_link_libraries(reduce_example PRIVATE Sluice::reduce)
target_compile_options(reduce_example PRIVATE -ffast-math)
target_link_options(reduce_example PRIVATE -ffast-math)
add_test(NAME reduce_example COMMAND reduce_example)
set_tests_properties(reduce_example PROPERTIES PASS_REGULAR_EXPRESSION "^1 1e-310\n$")
