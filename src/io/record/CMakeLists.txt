sluice_add_layer(record SOURCES run_record.cpp ON engine hdf5 USES nlohmann_json::nlohmann_json)
configure_file(build_facts.hpp.in build_facts.hpp @ONLY)
target_include_directories(sluice_record PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
