# run.sh links the fuzzer with Clang. Compiling it here too holds it to the warnings and clang-tidy.
add_library(readers_fuzzer OBJECT readers_fuzzer.cpp no_profiler.cpp ../harness/serial_pool.cpp)
target_link_libraries(readers_fuzzer PRIVATE sluice_test_main Sluice::solver)
sluice_set_flags(readers_fuzzer)
