cmake_minimum_required(VERSION 3.21)
project(ResidentSolver LANGUAGES CXX)

find_package(Sluice 0.1 REQUIRED)

add_executable(resident_solver main.cpp)
# Sluice's package finds the Kokkos that it was built with. Only the count of allocations needs it.
target_link_libraries(resident_solver PRIVATE Sluice::solver Kokkos::kokkos)
