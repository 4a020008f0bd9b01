sluice_add_layer(kernels SOURCES sliced_terms.cpp ON prepare plan reduce)
sluice_add_kernels(kernels backend.cpp count.cpp exchange.cpp pull.cpp push.cpp score.cpp sweeper.cpp)
