sluice_add_test(rules SOURCES rules_test.cpp USES sluice_rules)
sluice_add_test(rule_part SOURCES rule_part_test.cpp USES sluice_frontend)

add_test(NAME frontend.cases
         COMMAND ${SLUICE_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                 ${CMAKE_CURRENT_SOURCE_DIR}/test_cases.py)
set(environment ${sluice_test_environment} SLUICE=$<TARGET_FILE:sluice>
                PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
set_tests_properties(frontend.cases PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
