sluice_add_layer(summaries SOURCES bridges.cpp build_bridges.cpp call_sites.cpp ON device)
sluice_add_kernels(summaries gates.cpp summaries.cpp summary_search.cpp)
