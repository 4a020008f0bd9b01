// Summaries in a journal, as pairs of vertex ids. Both functions are collective over the grid.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "graph/local_ids.hpp"
#include "prepare/finding.hpp"

namespace sluice {

void save_summaries(const Engine& engine, const LocalIds& vertices,
                    std::span<const Finding> summaries);

/// This shard's, if the journal has all of the graph's. May add ghosts.
std::optional<std::vector<Finding>> load_summaries(const Engine& engine, LocalIds& vertices);

}  // namespace sluice
