sluice_add_layer(prepare
  SOURCES call_sites.cpp hubs.cpp layers.cpp level_blocks.cpp links.cpp summaries.cpp swept_graph.cpp
          watch.cpp weighted_rows.cpp
  ON graph)
sluice_add_kernels(prepare summary_search.cpp)
