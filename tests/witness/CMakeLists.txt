sluice_add_test(witness
  SOURCES chop_test.cpp grammar.cpp length_table_test.cpp random_test.cpp shapes_test.cpp
          ../solver/environment.cpp
  USES test_problems sluice_verify LAYOUTS 1x1 3x1)
