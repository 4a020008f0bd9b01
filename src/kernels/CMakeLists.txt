sluice_add_layer(kernels ON prepare plan reduce)
sluice_add_kernels(kernels backend.cpp count.cpp exchange.cpp score.cpp sweep.cpp sweeper.cpp)
