// What one thread does with its terms.
#pragma once

#include <span>

#include "sluice/detail/processor.hpp"

namespace sluice::reduce {

double add_plainly(const Terms& terms);

ExactSum add_exactly(const Terms& terms);

/// Adds each term in turn.
void add_in_order(const Terms& terms, Sum method, State& state);

/// One state for each chunk; the last chunk may be short.
void add_chunks(const Terms& terms, const SumOptions& options, std::span<State> states);

}  // namespace sluice::reduce
