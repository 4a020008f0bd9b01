#include "io/text/vertex_lookup.hpp"

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "io/text/characters.hpp"
#include "io/text/nearest_names.hpp"
#include "model/graph_data.hpp"
#include "model/name_exchange.hpp"

namespace sluice::text {
namespace {

Error unknown_vertex(std::string_view name, const Names& nearest) {
  std::string problem = fmt::format("the graph has no vertex {}", shown(name));
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    problem += (i == 0 ? "; did you mean " : " or ") + shown(nearest[i]);
  }
  if (!nearest.empty()) problem += '?';
  return {
      Fault::bad_input, problem,
      fmt::format(
          "Spell the name as the graph does{}, or remove the line.",
          is_plain_ascii(name) ? "" : " (two names that look alike can differ in their bytes)")};
}

}  // namespace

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
    reader.reject(lines_[first], unknown_vertex(unknown[0], nearest), unknown[0]);
  }
  return ids;
}

}  // namespace sluice::text
