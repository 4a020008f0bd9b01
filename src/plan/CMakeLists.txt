sluice_add_layer(plan SOURCES batch_shapes.cpp planner.cpp timing.cpp ON kernels USES fmt::fmt)
sluice_add_kernels(plan footprint.cpp)
