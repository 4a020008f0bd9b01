#include "sluice/find_vertex.hpp"

#include <fmt/format.h>

#include "io/text/nearest_names.hpp"
#include "model/graph_data.hpp"
#include "parallel/agreement.hpp"
#include "sluice/error.hpp"

namespace sluice {

VertexId find_vertex(const Graph& graph, std::string_view name, std::string_view where) {
  return together(graph.communicator(), [&] {
    const VertexId vertex = graph.find({name}).front();
    if (vertex != no_vertex) return vertex;
    const Error unknown =
        text::unknown_vertex(name, text::nearest_names(*graph.data().vertices, name));
    throw Error(unknown.fault(), fmt::format("{}: {}", where, unknown.problem()), unknown.fix());
  });
}

}  // namespace sluice
