sluice_add_layer(graph_file
  SOURCES column.cpp load_graph.cpp read_columns.cpp source_map_columns.cpp source_map_digest.cpp stored_digests.cpp write_graph_file.cpp
  ON facts graph hdf5 text USES fmt::fmt HDF5::HDF5 ZLIB::ZLIB)
