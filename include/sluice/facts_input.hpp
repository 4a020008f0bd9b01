#pragma once

#include <filesystem>

#include "sluice/graph.hpp"
#include "sluice/text_input.hpp"

namespace sluice {

/// Collective. The exploded graph of a folder of IFDS tables, which docs/ifds.md describes. Only
/// rank 0 needs to see the folder. Tables are split at tabs, whatever the options' separator.
Graph read_facts(const std::filesystem::path& folder, const Communicator& ranks = {},
                 const TextOptions& options = {});

}  // namespace sluice
