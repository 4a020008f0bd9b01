#include "sluice/find_vertex.hpp"

#include <string>

#include <fmt/core.h>

#include "io/text/characters.hpp"
#include "io/text/nearest_names.hpp"
#include "model/graph_data.hpp"
#include "parallel/agreement.hpp"
#include "sluice/error.hpp"

namespace sluice {

VertexId find_vertex(const Graph& graph, std::string_view name, std::string_view where) {
  return together(graph.communicator(), [&] {
    const VertexId vertex = graph.find({name}).front();
    if (vertex != no_vertex) return vertex;
    const Names nearest = text::nearest_names(*graph.data().vertices, name);
    std::string problem = fmt::format("{}: the graph has no vertex {}", where, text::shown(name));
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      problem += (i == 0 ? "; did you mean " : " or ") + text::shown(nearest[i]);
    }
    throw Error(Fault::bad_input, nearest.empty() ? problem : problem + '?',
                "Spell the name as the graph does.");
  });
}

}  // namespace sluice
