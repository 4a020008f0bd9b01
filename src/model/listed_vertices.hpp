// Lists of vertices in their canonical form: in vertex order, each with the rank that has its name.
#pragma once

#include <string>
#include <vector>

#include "model/name_table.hpp"
#include "parallel/blocks.hpp"
#include "sluice/analysis.hpp"

namespace sluice {

struct ListedVertices {
  std::vector<VertexId> own;  ///< ascending and distinct
  Blocks places;              ///< which places of the whole list each rank has
};

struct ListedWeights {
  std::vector<std::string> channels;
  ListedVertices vertices;
  std::vector<double> values;  ///< own vertices × channels
};

/// Collective. The union of the ranks' `ids`.
ListedVertices list_vertices(const NameTable& vertices, std::vector<VertexId> ids);

ListedVertices list_every_vertex(const NameTable& vertices);

/// Collective. An Error if a vertex is weighted twice or a weight is not finite.
ListedWeights list_weights(const NameTable& vertices, Weights weights);

}  // namespace sluice
