sluice_add_layer(prepare SOURCES dealt_lists.cpp links.cpp ON summaries)
sluice_add_kernels(prepare acyclic_rows.cpp forest.cpp hubs.cpp layers.cpp members.cpp swept_graph.cpp)
