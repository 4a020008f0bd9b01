// Digests of what each input says, as docs/results.md defines them. They are part of the result's
// format. Each function is collective, and its value is valid on rank 0.
#pragma once

#include <string>

#include "model/graph_data.hpp"
#include "model/listed_vertices.hpp"
#include "sluice/queries.hpp"

namespace sluice {

std::string digest_of(const GraphData& graph);
std::string digest_of(const NameTable& vertices, const ListedVertices& listed);
std::string digest_of(const NameTable& vertices, const ListedWeights& weights);
std::string digest_of(const NameTable& vertices, const Queries& queries);

}  // namespace sluice
