sluice_add_layer(record SOURCES run_record.cpp ON engine hdf5 USES nlohmann_json::nlohmann_json)
target_compile_definitions(sluice_record PRIVATE
  SLUICE_RELEASE="${PROJECT_VERSION}"
  SLUICE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
