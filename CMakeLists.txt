cmake_minimum_required(VERSION 3.21)
project(Sluice VERSION 0.1.0 DESCRIPTION "Reproducible interprocedural dataflow" LANGUAGES C CXX)

option(SLUICE_BUILD_TESTS "Build the tests and benchmarks (needs GoogleTest)" OFF)
option(SLUICE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(SLUICE_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/RefuseFastMath.cmake)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
# The last place to look is where cmake/debian/build-kokkos.sh installs.
find_package(Kokkos REQUIRED PATHS $ENV{HOME}/.cache/sluice/kokkos-openmp)
find_package(HDF5 1.10.2 REQUIRED COMPONENTS C)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(METIS REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)

include(cmake/SluiceTargets.cmake)
add_subdirectory(src)

if(SLUICE_INSTALL)
  include(cmake/SluiceInstall.cmake)
  if(PROJECT_IS_TOP_LEVEL AND SLUICE_BUNDLE_KOKKOS)  # Debian has no Kokkos with threads to depend on
    include(cmake/debian/Package.cmake)
  endif()
endif()

if(SLUICE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(perf)
endif()
