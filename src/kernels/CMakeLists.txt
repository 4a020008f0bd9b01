sluice_add_layer(kernels ON prepare reduce)
sluice_add_kernels(kernels backend.cpp chunk_packets.cpp exchange.cpp lockstep_sums.cpp scores.cpp
                   scratch.cpp sweeper.cpp workers.cpp)
