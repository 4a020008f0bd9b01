sluice_add_layer(verify
  SOURCES network.cpp path_search.cpp path_table.cpp same_level_paths.cpp unfold.cpp
          whole_graph.cpp witness_finder.cpp
  ON model)
