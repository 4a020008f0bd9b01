#include "sluice/queries.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/graph_data.hpp"
#include "sluice/error.hpp"
#include "threads/threads.hpp"

namespace sluice {

Queries Queries::of_every_vertex(const Graph& graph) {
  const NameTable& vertices = *graph.data().vertices;
  const Range own = vertices.own_ids();
  Queries queries;
  queries.vertex_names_ = vertices.shared_names();
  queries.seeds_.resize(own.size());
  for_each_index(own.size(), [&](std::uint64_t i) { queries.seeds_[i] = own.begin + i; });
  return queries;
}

Queries Queries::of_sources(const Graph& graph) {
  const std::vector<VertexId>& sources = graph.data().sources;
  return packed(graph.data().vertices->names_here(sources), {}, {sources.begin(), sources.end()});
}

Queries Queries::packed(Names names, Buffer<std::uint64_t> starts, Buffer<VertexId> seeds) {
  Queries queries;
  queries.names_ = std::move(names);
  queries.starts_ = std::move(starts);
  queries.seeds_ = std::move(seeds);
  return queries;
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
  const std::shared_ptr<const Names> shared = std::move(vertex_names_);  // `name` may lie in them
  if (shared) names_ = *shared;
  if (starts_.empty()) {
    starts_.resize(size() + 1);
    std::iota(starts_.begin(), starts_.end(), 0);
  }
  const auto added = seeds_.insert(seeds_.end(), seeds.begin(), seeds.end());
  std::sort(added, seeds_.end());
  seeds_.erase(std::unique(added, seeds_.end()), seeds_.end());
  starts_.push_back(seeds_.size());
  names_.push_back(name);
}

}  // namespace sluice
