sluice_add_test(text SOURCES files_test.cpp graph_test.cpp reading.cpp tables_test.cpp
                USES sluice_text ZLIB::ZLIB LAYOUTS 1x1 3x1)
