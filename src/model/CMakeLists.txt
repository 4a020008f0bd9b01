sluice_add_layer(model
  SOURCES digests.cpp explode.cpp graph.cpp graph_builder.cpp listed_vertices.cpp name_exchange.cpp
          name_interner.cpp name_table.cpp procedures.cpp queries.cpp result.cpp
  ON threads USES fmt::fmt)
