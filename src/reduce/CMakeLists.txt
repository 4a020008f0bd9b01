sluice_add_layer(reduce
  SOURCES all_reduce.cpp column_sums.cpp host_exact.cpp host_processor.cpp host_rounded.cpp
          packet_sum.cpp rounding.cpp slices.cpp spans.cpp
  ON parallel USES fmt::fmt -pthread)
