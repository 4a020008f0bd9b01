# Stops the configuration at any flag that changes floating-point results. The sums' source refuses
# fast math too, but Clang does not reveal all its parts to the preprocessor, and at the link some of
# these flags add start-up code that flushes subnormals to zero.
function(sluice_refuse_fast_math)
  set(unsafe -Ofast -ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math
             -ffinite-math-only -fno-signed-zeros -fno-honor-nans -fno-honor-infinities
             -ffp-model=fast -ffp-model=aggressive -mdaz-ftz -mfpmath=387 -use_fast_math
             "-fp-model[= ]fast[=12]*" -fast)
  list(JOIN unsafe "|" unsafe)

  set(places CMAKE_CXX_COMPILER_ARG1)
  foreach(flags CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS CMAKE_SHARED_LINKER_FLAGS)
    list(APPEND places ${flags})
    foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
      string(TOUPPER ${flags}_${configuration} configured_flags)
      list(APPEND places ${configured_flags})
    endforeach()
  endforeach()
  foreach(inherited COMPILE_OPTIONS LINK_OPTIONS)  # from a project that adds this one
    get_directory_property(${inherited} ${inherited})
    list(APPEND places ${inherited})
  endforeach()

  foreach(place IN LISTS places)
    if("${${place}}" MATCHES "(${unsafe})($|[ ;>])")
      message(FATAL_ERROR "Fast math changes Sluice's sums, and ${place} has ${CMAKE_MATCH_1}.\n"
                          "Fix: Take that flag out; -O3 and -march=native are safe.")
    endif()
  endforeach()
endfunction()

sluice_refuse_fast_math()
