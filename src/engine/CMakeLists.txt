sluice_add_layer(engine
  SOURCES batches.cpp engine.cpp list_pass.cpp measure_pass.cpp plan.cpp sizing.cpp solve.cpp
          solver.cpp wave.cpp
  ON kernels USES fmt::fmt)
