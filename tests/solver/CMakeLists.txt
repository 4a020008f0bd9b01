sluice_add_test(solver
  SOURCES environment.cpp library_test.cpp paths_test.cpp plain_solver.cpp problem.cpp
          random_test.cpp size_test.cpp
  USES Sluice::solver
  LAYOUTS 1x1 1x3 2x2 3x1)
