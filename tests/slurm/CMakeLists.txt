add_test(NAME slurm COMMAND ${SLUICE_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                            ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(slurm PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "SLURM is not installed"
                     ENVIRONMENT "${sluice_test_environment};SLUICE=$<TARGET_FILE:sluice>")
