// The native graph file that docs/graph-file.md describes. Writing and loading are collective.
#pragma once

#include <filesystem>

#include "sluice/graph.hpp"
#include "sluice/text_input.hpp"

namespace sluice {

/// Writes the graph with a partition order, which it computes unless the graph came with one. Only
/// rank 0 touches the file, which appears when it is whole.
void write_graph_file(const Graph& graph, const std::filesystem::path& file);

/// Whether it says that it is a native graph. False for a file that cannot be read.
bool is_graph_file(const std::filesystem::path& file);

/// Reads a graph in any form that Sluice takes, which it tells by the content, not by the name.
/// Every rank opens a native file and reads its own part; `options` are for the other forms.
Graph load_graph(const std::filesystem::path& file, const Communicator& ranks = {},
                 const TextOptions& options = {});

}  // namespace sluice
