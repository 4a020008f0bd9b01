// A graph file keeps two digests, which one rank would otherwise have to compute for every solve.
// A checksum ties them to the columns, since another program may have changed those and left them.
#pragma once

#include <optional>

#include "io/hdf5/file.hpp"
#include "model/graph_data.hpp"

namespace sluice::graph_file {

/// Call once the graph's columns are written.
void write_digests(hdf5::File& file, const StoredDigests& digests);

/// Nothing if the file has none, or if they are not those of its columns.
std::optional<StoredDigests> read_digests(hdf5::File& file);

}  // namespace sluice::graph_file
