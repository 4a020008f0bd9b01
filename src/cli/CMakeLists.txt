# What both programs need.
add_library(sluice_console OBJECT
  command_line.cpp console.cpp escaping.cpp extract_flags.cpp flag.cpp progress_line.cpp)
target_link_libraries(sluice_console PUBLIC Sluice::solver fmt::fmt nlohmann_json::nlohmann_json
                                     PRIVATE CLI11::CLI11)
target_include_directories(sluice_console SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
sluice_set_flags(sluice_console)

add_executable(sluice
  audit.cpp audit_formats.cpp diff.cpp diff_formats.cpp
  report.cpp report_findings.cpp report_inputs.cpp report_sarif.cpp report_steps.cpp report_text.cpp
  allocation.cpp explain.cpp extract.cpp generate.cpp graph_summary.cpp
  import.cpp machine_flags.cpp main.cpp plan.cpp problem_flags.cpp
  query_tables.cpp result_summary.cpp show.cpp solve.cpp witness_formats.cpp)
# Without src/ on its include path, the program can use only what any other program could.
target_link_libraries(sluice PRIVATE sluice_console)
target_link_libraries(sluice PRIVATE OpenSSL::Crypto)
target_include_directories(sluice SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
set_target_properties(sluice PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
sluice_set_flags(sluice)

if(TARGET sluice_frontend)
  add_executable(sluice-extract extract_main.cpp extract_summary.cpp)
  target_link_libraries(sluice-extract PRIVATE sluice_console sluice_frontend)
  set_target_properties(sluice-extract PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  sluice_set_flags(sluice-extract)
endif()
