#pragma once

#include "engine/measures.hpp"
#include "sluice/queries.hpp"
#include "sluice/result.hpp"

namespace sluice {

/// Collective. Begins the result in rank 0's sink, and writes the columns with a row for each
/// query.
void write_measures(const Communicator& world, const ResultHeader& header, const Queries& queries,
                    const Measures& measures, ResultSink& sink);

}  // namespace sluice
