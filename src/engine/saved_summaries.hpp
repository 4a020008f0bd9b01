// Summaries in a journal, as bridges between vertex ids. Both functions are collective over the
// grid.
#pragma once

#include <optional>

#include "engine/engine.hpp"
#include "graph/local_ids.hpp"
#include "summaries/bridges.hpp"

namespace sluice {

void save_summaries(const Engine& engine, const LocalIds& vertices, const Bridges& bridges);

/// This shard's, on its leader, if the journal has all of the graph's. May add ghosts.
std::optional<Bridges> load_summaries(const Engine& engine, LocalIds& vertices);

}  // namespace sluice
