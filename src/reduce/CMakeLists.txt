sluice_add_layer(reduce SOURCES column_sums.cpp packet_sum.cpp ON parallel)
