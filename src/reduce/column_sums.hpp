#pragma once

#include <span>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/detail/processor.hpp"
#include "sluice/sum.hpp"

namespace sluice::reduce {

/// The columns of a row-major matrix.
std::vector<Terms> columns_of(std::span<const double> rows, std::size_t columns);

/// Collective. The sum of each column of a row-major matrix, on every rank. The ranks' rows, joined
/// in rank order, are the matrix; where it is cut between them does not change a reproducible sum.
std::vector<double> column_sums(const Communicator& ranks, std::span<const double> own_rows,
                                std::size_t columns, const SumOptions& options);

}  // namespace sluice::reduce
