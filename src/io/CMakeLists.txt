add_subdirectory(files)
add_subdirectory(hdf5)
add_subdirectory(text)
add_subdirectory(record)
