sluice_add_layer(generate SOURCES generator.cpp layout.cpp module.cpp module_edges.cpp
                 ON files model USES fmt::fmt)
