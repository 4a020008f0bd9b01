sluice_add_layer(engine
  SOURCES batches.cpp engine.cpp list_pass.cpp measure_pass.cpp plan.cpp saved_queries.cpp
          saved_summaries.cpp sizing.cpp solve.cpp solver.cpp wave.cpp wave_table.cpp
  ON plan USES fmt::fmt)
sluice_add_kernels(engine preparation.cpp)
