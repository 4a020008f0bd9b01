#include "sluice/queries.hpp"

#include <algorithm>

#include "model/graph_data.hpp"
#include "model/listed_vertices.hpp"
#include "sluice/error.hpp"

namespace sluice {
namespace {

Queries one_query_each(const NameTable& vertices, const std::vector<VertexId>& own) {
  Queries queries;
  for (const VertexId& vertex : own) {
    queries.add(vertices.own_names()[vertex - vertices.own_ids().begin], {&vertex, 1});
  }
  return queries;
}

}  // namespace

Queries Queries::of_every_vertex(const Graph& graph) {
  const NameTable& vertices = *graph.data().vertices;
  return one_query_each(vertices, list_every_vertex(vertices).own);
}

Queries Queries::of_sources(const Graph& graph) {
  return one_query_each(*graph.data().vertices, graph.data().sources);
}

void Queries::count_into(Resources& resources, const Communicator& ranks) const {
  ranks.together([&] {
    resources.queries = sum_over(ranks, size());
    resources.seeds = sum_over(ranks, seeds_.size());
  });
}

void Queries::add(std::string_view name, std::span<const VertexId> seeds) {
  if (name.find('\0') != std::string_view::npos) {
    throw Error(Fault::bad_input, "a query's name holds NUL", "Name the query with text.");
  }
  const auto added = seeds_.insert(seeds_.end(), seeds.begin(), seeds.end());
  std::sort(added, seeds_.end());
  seeds_.erase(std::unique(added, seeds_.end()), seeds_.end());
  starts_.push_back(seeds_.size());
  names_.push_back(name);
}

}  // namespace sluice
