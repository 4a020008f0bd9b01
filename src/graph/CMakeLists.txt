sluice_add_layer(graph SOURCES components.cpp local_ids.cpp placement.cpp shard.cpp ON model)
