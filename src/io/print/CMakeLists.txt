find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

sluice_add_layer(print SOURCES escaping.cpp json.cpp json_file.cpp wording.cpp
                 ON support USES fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(sluice_print SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
