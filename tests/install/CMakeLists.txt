if(NOT SLUICE_INSTALL)
  return()
endif()

# The test builds the examples against an install. Compiling them here too holds them to the
# warnings and clang-tidy.
sluice_add_kokkos_objects(examples ../../examples/dot_product/main.cpp
                                   ../../examples/resident_solver/main.cpp)

add_test(NAME install COMMAND ${SLUICE_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                              ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py)
set(environment ${sluice_test_environment} SLUICE=$<TARGET_FILE:sluice> MPIEXEC=${MPIEXEC_EXECUTABLE}
                CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND} Kokkos_DIR=${Kokkos_DIR}
                CXX=${CMAKE_CXX_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR})
set_tests_properties(install PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
