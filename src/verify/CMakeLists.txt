sluice_add_layer(verify
  SOURCES diff.cpp
          audit/audit.cpp audit/comparison.cpp audit/inputs.cpp audit/network.cpp
          audit/plain_solver.cpp audit/plain_sum.cpp audit/rule_search.cpp audit/search.cpp
          audit/solve_independently.cpp audit/solve_with_solver.cpp audit/summaries.cpp
          audit/vertex_set.cpp
          paths/chop.cpp paths/distances.cpp paths/index_map.cpp paths/last_hops.cpp
          paths/length_table.cpp paths/nearest.cpp paths/path_search.cpp paths/retrace.cpp
          paths/search_graph.cpp paths/search_limit.cpp paths/unfold.cpp paths/whole_graph.cpp
          paths/witness_finder.cpp paths/witnesses.cpp paths/word_chop.cpp paths/word_search.cpp
  ON engine hdf5 text USES fmt::fmt HDF5::HDF5)
