// The group /source_map. Nothing here is collective. Reading and writing may throw an
// hdf5::Failure.
#pragma once

#include "io/hdf5/file.hpp"
#include "sluice/names.hpp"
#include "sluice/source_map.hpp"

namespace sluice::graph_file {

/// What is wrong with `map` for a graph of so many vertices, or nullptr.
const char* fault_of(const SourceMap& map, std::uint64_t vertices);

/// `sites` has all the graph's, by id.
void write_source_map_columns(hdf5::File& file, const SourceMap& map, const Names& sites);

SourceMap read_source_map_columns(const hdf5::File& file);

}  // namespace sluice::graph_file
