#pragma once

#include "io/hdf5/file.hpp"
#include "model/graph_data.hpp"

namespace sluice::graph_file {

/// Collective. Reads an even stretch of the vertices and sites on each rank. Throws an
/// hdf5::Failure, on some rank, unless the file holds a graph in its canonical form.
GraphData read_columns(hdf5::File& file, const Communicator& ranks);

}  // namespace sluice::graph_file
