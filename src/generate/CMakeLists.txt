sluice_add_layer(generate SOURCES dense_layout.cpp dense_module.cpp generator.cpp module_edges.cpp
                                  module_layout.cpp sparse_layout.cpp sparse_module.cpp
                 ON files model USES fmt::fmt)
