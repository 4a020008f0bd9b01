#include "model/listed_vertices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "model/graph_data.hpp"
#include "parallel/routing.hpp"
#include "sluice/error.hpp"
#include "support/radix_sort.hpp"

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
  for (const double value : weights.values) {
    if (std::isfinite(value)) continue;
    throw Error(Fault::bad_input, fmt::format("a weight is {}", value), "Give finite weights.");
  }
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
  const std::size_t channels = weights.channels.size();
  ListedWeights listed{std::move(weights.channels), list_vertices(vertices, weights.vertices), {}};
  listed.values.resize(listed.vertices.own.size() * channels);

  for (std::size_t channel = 0; channel < channels; ++channel) {
    std::vector<Term> terms(weights.vertices.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
      terms[i] = {weights.vertices[i], weights.values[i * channels + channel]};
    }
    terms = route(vertices.ranks(), std::move(terms), [&](const Term& term) {
              return vertices.blocks().owner(term.vertex);
            }).items;
    radix_sort(terms, [](const Term& term) { return term.vertex; });
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (i > 0 && terms[i].vertex == terms[i - 1].vertex) {
        throw Error(Fault::bad_input,
                    fmt::format("vertex {:?} is weighted twice",
                                vertices.own_names()[terms[i].vertex - vertices.own_ids().begin]),
                    "List each weighted vertex once, on one rank.");
      }
      listed.values[i * channels + channel] = terms[i].weight;
    }
  }
  return listed;
}

}  // namespace sluice
