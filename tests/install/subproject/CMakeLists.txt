# Takes Sluice from the repository at SLUICE_URL, and builds the examples with no install.
cmake_minimum_required(VERSION 3.21)
project(Subproject LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(Sluice GIT_REPOSITORY ${SLUICE_URL} GIT_TAG origin/HEAD)
FetchContent_MakeAvailable(Sluice)

find_package(Kokkos REQUIRED)
add_executable(resident_solver ${sluice_SOURCE_DIR}/examples/resident_solver/main.cpp)
target_link_libraries(resident_solver PRIVATE Sluice::solver Kokkos::kokkos)

add_executable(dot_product ${sluice_SOURCE_DIR}/examples/dot_product/main.cpp)
target_link_libraries(dot_product PRIVATE Sluice::reduce)
