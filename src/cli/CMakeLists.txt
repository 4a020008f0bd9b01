add_executable(sluice
  audit.cpp audit_formats.cpp diff.cpp diff_formats.cpp
  allocation.cpp command_line.cpp console.cpp escaping.cpp explain.cpp flag.cpp generate.cpp
  import.cpp machine_flags.cpp main.cpp plan.cpp problem_flags.cpp progress_line.cpp
  query_tables.cpp result_summary.cpp show.cpp solve.cpp witness_formats.cpp)
# Without src/ on its include path, the program can use only what any other program could.
target_link_libraries(sluice PRIVATE Sluice::solver CLI11::CLI11 fmt::fmt
                                     nlohmann_json::nlohmann_json)
set_target_properties(sluice PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
sluice_set_flags(sluice)
