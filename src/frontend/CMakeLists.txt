# Not a layer of Sluice::solver: only the program sluice-extract links it.
if(SLUICE_FRONTEND STREQUAL "AUTO")
  find_package(LLVM 14.0 CONFIG QUIET)
else()
  find_package(LLVM 14.0 CONFIG REQUIRED)
endif()
if(NOT LLVM_FOUND)
  message(STATUS "There is no LLVM 14, so `sluice extract` will not be built")
  return()
endif()

add_subdirectory(rules)

add_library(sluice_frontend STATIC
  extract.cpp paths.cpp
  input/compilation.cpp input/database.cpp input/flags.cpp input/gcc_flags.cpp input/link.cpp
  input/memory_file.cpp input/module_reader.cpp input/spare_headers.cpp input/units.cpp
  lower/blocks.cpp lower/call_effects.cpp lower/call_lowering.cpp lower/debug_info.cpp
  lower/function_lowering.cpp lower/layout.cpp lower/module_lowering.cpp lower/patterns.cpp
  lower/statement_writer.cpp lower/values.cpp
  analysis/analyse.cpp analysis/call_graph.cpp analysis/cells.cpp analysis/flow_graph.cpp
  analysis/instance_flow.cpp analysis/instances.cpp analysis/memory_plan.cpp
  analysis/points_to.cpp analysis/sets.cpp analysis/struct_copies.cpp analysis/targets.cpp
  analysis/visibility.cpp
  output/assemble.cpp output/namer.cpp output/rule_part.cpp output/source_files.cpp)
target_include_directories(sluice_frontend PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(sluice_frontend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
if(LLVM_LINK_LLVM_DYLIB)
  set(llvm_libraries LLVM)
else()
  llvm_map_components_to_libnames(llvm_libraries core irreader linker transformutils)
endif()
target_link_libraries(sluice_frontend PRIVATE sluice_graph_file sluice_rules ${llvm_libraries}
                                              fmt::fmt nlohmann_json::nlohmann_json)
sluice_set_flags(sluice_frontend)
