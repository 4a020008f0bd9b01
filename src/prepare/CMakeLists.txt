sluice_add_layer(prepare SOURCES links.cpp members.cpp ON summaries)
sluice_add_kernels(prepare forest.cpp hubs.cpp layers.cpp swept_graph.cpp)
