sluice_add_test(witness
  SOURCES grammar.cpp random_test.cpp shapes_test.cpp ../solver/environment.cpp ../solver/problem.cpp
  USES sluice_verify Sluice::solver LAYOUTS 1x1 3x1)
