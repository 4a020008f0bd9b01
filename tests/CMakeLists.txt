find_package(GTest REQUIRED)

add_library(sluice_test_main STATIC harness/main.cpp)
target_include_directories(sluice_test_main PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sluice_test_main PUBLIC sluice_parallel GTest::gmock fmt::fmt)
sluice_set_flags(sluice_test_main)

sluice_add_kokkos_objects(kokkos_threads harness/kokkos_threads.cpp)
target_link_libraries(kokkos_threads PRIVATE GTest::gtest)

# Open MPI's settings for a small test machine, perhaps a container that runs as root. Idle threads
# must sleep, since the ranks outnumber the cores.
set(sluice_test_environment
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive)

# sluice_add_test(NAME SOURCES file... USES library... [LAYOUTS RANKSxTHREADS...])
# One GoogleTest program, run once for each layout. One rank runs with no launcher.
function(sluice_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LAYOUTS")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE sluice_test_main ${arg_USES})
  sluice_set_flags(test_${name})
  if(NOT arg_LAYOUTS)
    set(arg_LAYOUTS 1x1)
  endif()
  foreach(layout IN LISTS arg_LAYOUTS)
    string(REGEX MATCH "^([0-9]+)x([0-9]+)$" layout ${layout})
    set(ranks ${CMAKE_MATCH_1})
    set(threads ${CMAKE_MATCH_2})
    set(launcher ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks})
    if(ranks EQUAL 1)
      set(launcher)
    endif()
    math(EXPR cores "${ranks} * ${threads}")
    add_test(NAME ${name}.${layout} COMMAND ${launcher} $<TARGET_FILE:test_${name}> --gtest_brief=1)
    set_tests_properties(${name}.${layout} PROPERTIES PROCESSORS ${cores} TIMEOUT 600
                         ENVIRONMENT "${sluice_test_environment};OMP_NUM_THREADS=${threads}")
  endforeach()
endfunction()

add_subdirectory(threads)
add_subdirectory(model)
add_subdirectory(result_file)
add_subdirectory(text)
add_subdirectory(cli)
add_subdirectory(parts)
add_subdirectory(reduce)
add_subdirectory(solver)
add_subdirectory(generate)
add_subdirectory(witness)
add_subdirectory(graph_file)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(slurm)
if(TARGET sluice_frontend)
  add_subdirectory(frontend)
endif()
