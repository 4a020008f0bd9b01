add_library(sluice_solver INTERFACE)  # all the layers
add_library(Sluice::solver ALIAS sluice_solver)

# Each folder includes only the folders before it.
add_subdirectory(support)
add_subdirectory(parallel)
add_subdirectory(reduce)
add_library(Sluice::reduce ALIAS sluice_reduce)
add_subdirectory(model)
add_subdirectory(graph)
add_subdirectory(prepare)
add_subdirectory(plan)
add_subdirectory(kernels)
add_subdirectory(engine)
add_subdirectory(io)
add_subdirectory(verify)
add_subdirectory(generate)
add_subdirectory(cli)
