# What `cmake --install` gives: the program and its manual, the library, and find_package(Sluice).
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DOCDIR share/doc/sluice CACHE PATH "The manual's folder")
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Sluice)
set(private_dir ${CMAKE_INSTALL_LIBDIR}/sluice)

# The program

# A site's MPI and HDF5 are seldom where the loader looks by itself.
set_target_properties(sluice PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS sluice)
if(TARGET sluice-extract)  # `sluice` looks for it from its own folder
  cmake_path(SET helper_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec/sluice)
  set_target_properties(sluice-extract PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS sluice-extract DESTINATION ${helper_dir})
endif()
install(DIRECTORY docs/ TYPE DOC)
install(DIRECTORY examples inputs jobs/slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/sluice
        USE_SOURCE_PERMISSIONS)

set(man_page ${PROJECT_BINARY_DIR}/sluice.1)
install(CODE "
  include([[${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake]])
  write_man_page([[$<TARGET_FILE:sluice>]] [[${man_page}]])")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)

# The library, as the components `reduce` and `solver`

get_property(layers GLOBAL PROPERTY SLUICE_LAYERS)
set(reduce_layers sluice_support sluice_parallel sluice_reduce)
foreach(layer IN LISTS layers)
  # A static library hands on all that it uses. Users need no JSON headers, and OpenSSL only with
  # the solver, since nothing else takes a digest.
  get_target_property(uses ${layer} INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM uses REPLACE "nlohmann_json::nlohmann_json" "$<BUILD_INTERFACE:\\0>")
  list(TRANSFORM uses REPLACE "OpenSSL::Crypto" "$<TARGET_NAME_IF_EXISTS:\\0>")
  string(REPLACE sluice_ detail_ name ${layer})
  set_target_properties(${layer} PROPERTIES INTERFACE_LINK_LIBRARIES "${uses}" EXPORT_NAME ${name})

  set(component solver)
  if(layer IN_LIST reduce_layers)
    set(component reduce)
  endif()
  install(TARGETS ${layer} EXPORT ${component} ARCHIVE DESTINATION ${private_dir}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
set_target_properties(sluice_reduce PROPERTIES EXPORT_NAME reduce)
set_target_properties(sluice_solver PROPERTIES EXPORT_NAME solver)
install(TARGETS sluice_solver EXPORT solver)
foreach(component reduce solver)
  install(EXPORT ${component} NAMESPACE Sluice:: DESTINATION ${config_dir}
          FILE ${component}_targets.cmake)
endforeach()
install(DIRECTORY include/sluice TYPE INCLUDE)

# Kokkos: the kernels work only with the very build that they were compiled against

get_filename_component(kokkos_prefix ${Kokkos_DIR}/../../.. ABSOLUTE)
set(is_private_kokkos OFF)
if(EXISTS ${kokkos_prefix}/recipe)  # from debian/build-kokkos.sh, in one user's cache
  set(is_private_kokkos ON)
endif()
option(SLUICE_BUNDLE_KOKKOS "Install a copy of Kokkos's whole prefix" ${is_private_kokkos})

set(kokkos_hint ${Kokkos_DIR})
if(SLUICE_BUNDLE_KOKKOS)
  file(RELATIVE_PATH kokkos_config ${kokkos_prefix} ${Kokkos_DIR})
  set(kokkos_hint ${private_dir}/kokkos/${kokkos_config})
  install(DIRECTORY ${kokkos_prefix}/ DESTINATION ${private_dir}/kokkos USE_SOURCE_PERMISSIONS
          PATTERN recipe EXCLUDE PATTERN KokkosConfigCommon.cmake EXCLUDE)
  # This file alone names Kokkos's first home, as a second place to look for its scripts.
  file(READ ${Kokkos_DIR}/KokkosConfigCommon.cmake text)
  string(REPLACE " \"${kokkos_prefix}\"" "" text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/install/KokkosConfigCommon.cmake "${text}")
  install(FILES ${PROJECT_BINARY_DIR}/install/KokkosConfigCommon.cmake DESTINATION ${kokkos_hint})
endif()

configure_package_config_file(cmake/SluiceConfig.cmake.in install/SluiceConfig.cmake
                              INSTALL_DESTINATION ${config_dir} PATH_VARS kokkos_hint
                              NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(install/SluiceConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/install/SluiceConfig.cmake
              ${PROJECT_BINARY_DIR}/install/SluiceConfigVersion.cmake cmake/FindMETIS.cmake
        DESTINATION ${config_dir})
