# Each folder includes only the folders before it.
add_subdirectory(support)
add_subdirectory(parallel)
add_subdirectory(model)
