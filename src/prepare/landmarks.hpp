#pragma once

#include <vector>

#include "prepare/swept_graph.hpp"
#include "support/bits.hpp"

namespace sluice {

/// Collective. For each row, which of 64 evenly spread rows it reaches. Their number estimates the
/// cost of a sweep from the row, and rows with equal landmarks share most of that cost.
std::vector<Word> find_landmarks(const Communicator& sharers, const SweptGraph& graph);

}  // namespace sluice
