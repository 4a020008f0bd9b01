#pragma once

#include <span>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/sum.hpp"

namespace sluice::reduce {

/// Collective. The sum of each column of a row-major matrix, on every rank. The ranks' rows, joined
/// in rank order, are the matrix; where it is cut between them does not change an ordered sum.
std::vector<double> column_sums(const Communicator& ranks, std::span<const double> own_rows,
                                std::size_t columns, const SumOptions& options);

}  // namespace sluice::reduce
