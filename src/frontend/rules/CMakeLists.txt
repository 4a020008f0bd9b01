# The built-in data goes into the program as raw string literals.
set(built_in_files)
foreach(name IN ITEMS sources rules sizes memory strings stdio files system network names threads
                      containers glib databases)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/built_in/${name}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND built_in_files "{\"built_in/${name}.json\", R\"json(${text})json\"},\n")
endforeach()
configure_file(built_in_files.hpp.in built_in_files.hpp @ONLY)

add_library(sluice_rules STATIC catalogue.cpp describe_unmatched.cpp json_value.cpp load_rules.cpp
                                operand_text.cpp read_library.cpp read_patterns.cpp read_phasar.cpp
                                read_rules.cpp)
target_include_directories(sluice_rules PUBLIC ${PROJECT_SOURCE_DIR}/src
                                        PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sluice_rules PUBLIC sluice_support
                                   PRIVATE sluice_print sluice_text fmt::fmt nlohmann_json::nlohmann_json)
sluice_set_flags(sluice_rules)
