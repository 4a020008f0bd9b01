sluice_add_layer(graph
  SOURCES components.cpp grid.cpp local_ids.cpp partition.cpp partition_bisection.cpp partition_clusters.cpp
          placement.cpp shard.cpp
  ON model threads USES METIS::METIS)
