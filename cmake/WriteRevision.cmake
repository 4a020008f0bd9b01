# Run with -DSOURCE=... -DHEADER=... in each build. The header changes only if the revision has.
set(revision "")
if(EXISTS ${SOURCE}/.git)  # and not that of a project which holds a copy of the sources
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=12 --exclude=*
                  OUTPUT_VARIABLE revision OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(revision STREQUAL "")
  set(revision unknown)
endif()
configure_file(${SOURCE}/src/io/record/revision.hpp.in ${HEADER} @ONLY)
