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
set_target_properties(view_sums PROPERTIES SLUICE_MAY_FUSE ON)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(view_sums PRIVATE -mfma)
endif()
target_link_libraries(view_sums PUBLIC sluice_reduce)
sluice_add_test(reduce_views SOURCES views_test.cpp USES view_sums reference_sums LAYOUTS 1x3 3x2)

# Fast math is harmless in a program that sums spans, and refused in one that sums views.
include(../harness/PageExample.cmake)
sluice_add_page_example(reduce_example reduce.md Sluice::reduce "1 1e-310\n")
target_compile_options(reduce_example PRIVATE -ffast-math)
target_link_options(reduce_example PRIVATE -ffast-math)
add_test(NAME reduce_fast_math
         COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -ffast-math -fsyntax-only -x c++
                 -I${PROJECT_SOURCE_DIR}/include
                 ${PROJECT_SOURCE_DIR}/include/sluice/detail/ordered_sum.hpp)
set_tests_properties(reduce_fast_math PROPERTIES PASS_REGULAR_EXPRESSION "Fast math changes")
