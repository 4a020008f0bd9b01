#include "io/text/vertex_lookup.hpp"

#include <algorithm>

#include "io/text/nearest_names.hpp"
#include "model/graph_data.hpp"
#include "model/name_exchange.hpp"

namespace sluice::text {

std::vector<VertexId> VertexLookup::find(const Graph& graph, TableReader& reader) const {
  std::vector<VertexId> ids = graph.find(names_);
  const std::size_t first = std::find(ids.begin(), ids.end(), no_vertex) - ids.begin();
  const bool has_unknown = first < ids.size();
  // A round's blocks are in rank order, so the earliest unknown name is the first of these.
  const Names unknown =
      all_gather(graph.communicator(), has_unknown ? Names{names_[first]} : Names());
  if (unknown.empty()) return ids;

  const Names nearest = nearest_names(*graph.data().vertices, unknown[0]);
  if (has_unknown && names_[first] == unknown[0]) {
    reader.reject(lines_[first], unknown_vertex(unknown[0], nearest, ", or remove the line"),
                  unknown[0]);
  }
  return ids;
}

}  // namespace sluice::text
