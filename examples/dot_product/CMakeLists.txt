cmake_minimum_required(VERSION 3.21)
project(DotProduct LANGUAGES CXX)

find_package(Sluice 0.1 REQUIRED COMPONENTS reduce)

add_executable(dot_product main.cpp)
target_link_libraries(dot_product PRIVATE Sluice::reduce)
