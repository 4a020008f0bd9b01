#include "model/listed_vertices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "model/graph_data.hpp"
#include "parallel/routing.hpp"
#include "sluice/error.hpp"
#include "threads/radix_sort.hpp"
#include "threads/scan.hpp"

namespace sluice {
namespace {

struct Term {
  VertexId vertex;
  double weight;
};

void check_weights(const NameTable& vertices, const Weights& weights) {
  check_vertices(vertices, weights.vertices);
  if (weights.values.size() != weights.vertices.size() * weights.channels.size()) {
    throw Error(
        Fault::bad_input,
        fmt::format("there are {} weights for {} vertices and {} channels", weights.values.size(),
                    weights.vertices.size(), weights.channels.size()),
        "Give each weighted vertex one value for each channel.");
  }
  const std::vector<double>& values = weights.values;
  const std::uint64_t bad =
      find_first(values.size(), [&](std::uint64_t i) { return !std::isfinite(values[i]); });
  if (bad == values.size()) return;
  throw Error(Fault::bad_input, fmt::format("a weight is {}", values[bad]), "Give finite weights.");
}

/// Collective. Whether the ranks' `ids` are in their canonical form already.
bool are_listed(const NameTable& vertices, const std::vector<VertexId>& ids) {
  const Range own = vertices.own_ids();
  const std::uint64_t misplaced = find_first(ids.size(), [&](std::uint64_t i) {
    return !own.contains(ids[i]) || (i > 0 && ids[i - 1] >= ids[i]);
  });
  return max_over(vertices.ranks(), ids.size() - misplaced) == 0;
}

[[noreturn]] void refuse_repeat(const NameTable& vertices, const std::vector<Term>& sorted) {
  const auto same_vertex = [](const Term& a, const Term& b) { return a.vertex == b.vertex; };
  const VertexId vertex = std::adjacent_find(sorted.begin(), sorted.end(), same_vertex)->vertex;
  throw Error(Fault::bad_input,
              fmt::format("vertex {:?} is weighted twice",
                          vertices.own_names()[vertex - vertices.own_ids().begin]),
              "List each weighted vertex once, on one rank.");
}

}  // namespace

ListedVertices list_vertices(const NameTable& vertices, std::vector<VertexId> ids) {
  check_vertices(vertices, ids);
  ids = route(vertices.ranks(), std::move(ids), [&](VertexId id) {
          return vertices.blocks().owner(id);
        }).items;
  radix_sort(ids, [](VertexId id) { return id; });
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  Blocks places = Blocks::of_sizes(vertices.ranks(), ids.size());
  return {std::move(ids), std::move(places)};
}

ListedVertices list_every_vertex(const NameTable& vertices) {
  std::vector<VertexId> ids(vertices.own_ids().size());
  std::iota(ids.begin(), ids.end(), vertices.own_ids().begin);
  return {std::move(ids), vertices.blocks()};
}

ListedWeights list_weights(const NameTable& vertices, Weights weights) {
  check_weights(vertices, weights);
  if (are_listed(vertices, weights.vertices)) {
    Blocks places = Blocks::of_sizes(vertices.ranks(), weights.vertices.size());
    return {std::move(weights.channels),
            {std::move(weights.vertices), std::move(places)},
            std::move(weights.values)};
  }

  const std::size_t channels = weights.channels.size();
  ListedWeights listed{std::move(weights.channels), list_vertices(vertices, weights.vertices), {}};
  listed.values.resize(listed.vertices.own.size() * channels);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    std::vector<Term> terms(weights.vertices.size());
    for_each_index(terms.size(), [&](std::uint64_t i) {
      terms[i] = {weights.vertices[i], weights.values[i * channels + channel]};
    });
    terms = route(vertices.ranks(), std::move(terms), [&](const Term& term) {
              return vertices.blocks().owner(term.vertex);
            }).items;
    radix_sort(terms, [](const Term& term) { return term.vertex; });
    if (terms.size() > listed.vertices.own.size()) refuse_repeat(vertices, terms);
    for_each_index(terms.size(), [&](std::uint64_t i) {
      listed.values[i * channels + channel] = terms[i].weight;
    });
  }
  return listed;
}

}  // namespace sluice
