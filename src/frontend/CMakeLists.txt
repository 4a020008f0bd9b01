# Not a layer of Sluice::solver: only the program sluice-extract links it.
#
# LLVM's package takes a request only for its own version, so each is tried in turn, starting with
# that of LLVM_DIR. A build folder may still name one that is too old.
set(least_llvm 19)
set(versions 19.1 20.1 21.1 22.1)
set(PACKAGE_VERSION 0)
include("${LLVM_DIR}/LLVMConfigVersion.cmake" OPTIONAL)
if(PACKAGE_VERSION VERSION_GREATER_EQUAL least_llvm)
  list(PREPEND versions ${PACKAGE_VERSION})
endif()
foreach(version IN LISTS versions)
  find_package(LLVM ${version} CONFIG QUIET)
  if(LLVM_FOUND)
    break()
  endif()
endforeach()
find_package(cereal CONFIG QUIET)
if(NOT LLVM_FOUND OR NOT cereal_FOUND)
  set(lack "`sluice extract` needs cereal and LLVM ${least_llvm} or later")
  if(NOT SLUICE_FRONTEND STREQUAL "AUTO")
    message(FATAL_ERROR "${lack}. Fix: Install them (Debian's libcereal-dev and "
                        "llvm-${least_llvm}-dev) and configure again.")
  endif()
  message(STATUS "${lack}, so it will not be built")
  return()
endif()
set(SLUICE_CLANG clang-${LLVM_VERSION_MAJOR} CACHE INTERNAL "What `sluice extract` runs")

add_subdirectory(rules)

# This much needs no LLVM.
add_library(sluice_analysis STATIC
  code/statement_writer.cpp
  link/allocators.cpp link/apply_rules.cpp link/call_effects.cpp link/call_targets.cpp
  link/call_checks.cpp link/check_subjects.cpp link/parameter_uses.cpp
  link/cleanings.cpp link/constants.cpp link/dead_ends.cpp link/dispatchers.cpp
  link/expressions.cpp link/field_types.cpp link/formats.cpp link/guard_facts.cpp link/guards.cpp
  link/interpreters.cpp link/join_units.cpp link/patterns.cpp link/program.cpp link/sets.cpp
  link/shared_structs.cpp link/variants.cpp
  analysis/analyse.cpp analysis/call_graph.cpp analysis/flow_graph.cpp
  analysis/global_cells.cpp analysis/global_links.cpp analysis/global_nodes.cpp analysis/global_order.cpp
  analysis/held_nodes.cpp analysis/interfaces.cpp analysis/local_memory.cpp
  analysis/local_pointers.cpp analysis/phases.cpp analysis/pointers.cpp analysis/procedure_flow.cpp
  analysis/stream_order.cpp analysis/stream_purposes.cpp
  analysis/summarise.cpp analysis/targets.cpp analysis/versions.cpp
  output/rule_part.cpp
  programs/closure.cpp programs/flow_joiner.cpp programs/libraries.cpp programs/partition.cpp
  programs/path_hints.cpp programs/symbol_table.cpp)
target_include_directories(sluice_analysis PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sluice_analysis PUBLIC sluice_rules PRIVATE sluice_graph_file fmt::fmt)
sluice_set_flags(sluice_analysis)

add_library(sluice_frontend STATIC
  extract.cpp paths.cpp code/unit_cache.cpp
  lower/assumptions.cpp lower/blocks.cpp lower/call_lowering.cpp lower/constant_texts.cpp
  lower/debug_info.cpp lower/formulas.cpp lower/function_lowering.cpp lower/layout.cpp
  lower/memory_lowering.cpp lower/pointer_numbers.cpp lower/subscripts.cpp lower/unit_lowering.cpp
  lower/values.cpp
  input/compilation.cpp input/database.cpp input/file_survey.cpp input/fingerprint.cpp
  input/flags.cpp input/gcc_flags.cpp input/header_probes.cpp input/memory_file.cpp
  input/module_reader.cpp input/read_units.cpp input/spare_headers.cpp input/unit_reader.cpp
  input/units.cpp input/build_target.cpp input/exclusions.cpp input/portable_paths.cpp
  input/project.cpp input/provenance.cpp programs/analyse_programs.cpp
  output/assemble.cpp output/ignore_comments.cpp output/line_hashes.cpp output/map_texts.cpp
  output/namer.cpp output/sink_lines.cpp output/source_files.cpp)
target_include_directories(sluice_frontend PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(sluice_frontend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
if(LLVM_LINK_LLVM_DYLIB)
  set(llvm_libraries LLVM)
else()
  llvm_map_components_to_libnames(llvm_libraries analysis core irreader targetparser transformutils)
endif()
target_link_libraries(sluice_frontend PRIVATE sluice_analysis sluice_graph_file sluice_print
                                              ${llvm_libraries} cereal::cereal fmt::fmt
                                              nlohmann_json::nlohmann_json)
sluice_set_flags(sluice_frontend)

# A cached file is used only by a build that would lower it in the same way.
set(digests)
file(GLOB lowering RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
     code/*.?pp input/*.?pp lower/*.?pp)
foreach(file IN LISTS lowering)
  file(SHA256 ${CMAKE_CURRENT_SOURCE_DIR}/${file} digest)
  string(APPEND digests ${digest})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
string(SHA256 digest ${digests})
set_source_files_properties(code/unit_cache.cpp PROPERTIES
                            COMPILE_DEFINITIONS SLUICE_LOWERING_DIGEST="${digest}")
