// Stands for a user's program: view_sums.cpp is compiled with fused multiply-add switched on.
#pragma once

#include <vector>

#include "sluice/reduce.hpp"

namespace sluice::test {

/// Collective. The sum of x, x·y, x·y, y·y, x·y and y·y, by each public function in turn, on views
/// of the default execution space. y is a column of a row-major matrix.
std::vector<double> reduce_views(const Communicator& ranks, reduce::Span x, reduce::Span y,
                                 const reduce::Options& options);

/// Collective. The sum of x and x·y by a GPU's kernels, on the default execution space.
std::vector<double> reduce_like_a_gpu(const Communicator& ranks, reduce::Span x, reduce::Span y,
                                      const reduce::Options& options);

void start_views();
void stop_views();

}  // namespace sluice::test
