# The first python3 on PATH may be one that lacks the system's h5py and pytest.
find_program(SLUICE_TEST_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python with h5py and pytest")

set(frontend_topics)
if(TARGET sluice-extract)
  set(frontend_topics extract)
endif()

foreach(topic ${frontend_topics}
              audit audit_edits diff released report
              checkpoint crews digests example explain facts faults generate import memory_fix
              public_graphs reproducibility shards show solve stored_digests sums text_on_ranks
              tutorial)
  add_test(NAME cli.${topic}
           COMMAND ${SLUICE_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                   ${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py)
  set_tests_properties(cli.${topic} PROPERTIES PROCESSORS 2 TIMEOUT 600 ENVIRONMENT
    "${sluice_test_environment};SLUICE=$<TARGET_FILE:sluice>;MPIEXEC=${MPIEXEC_EXECUTABLE}")
endforeach()
