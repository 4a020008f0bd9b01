// A digest covers lists, each as its length and then its items. Other inputs give their vertices by
// name, so that a change to the graph changes only the graph's digest.
#include "model/digests.hpp"

#include "model/name_exchange.hpp"
#include "parallel/routing.hpp"
#include "sluice/digests.hpp"
#include "support/sha256.hpp"

namespace sluice {
namespace {

class ListDigest {
 public:
  explicit ListDigest(const Communicator& ranks) : ranks_(ranks) {}

  ListDigest& add(const Names& names) {
    sha_.add_number(sum_over(ranks_, names.size()));
    stream_to_root(ranks_, names, [&](const Names& piece) { sha_.add_names(piece); });
    return *this;
  }

  /// The names of `ids`, which are looked up a piece at a time.
  ListDigest& add(const NameTable& table, std::span<const VertexId> ids) {
    sha_.add_number(sum_over(ranks_, ids.size()));
    in_turns(ranks_, ids.size(), [&](Range piece) {
      stream_to_root(ranks_, table.names_of(ids.subspan(piece.begin, piece.size())),
                     [&](const Names& names) { sha_.add_names(names); });
    });
    return *this;
  }

  template <class Number>
  ListDigest& add(const std::vector<Number>& numbers) {
    sha_.add_number(sum_over(ranks_, numbers.size()));
    stream_to_root<Number>(ranks_, numbers, [&](auto piece) { sha_.add_numbers(piece); });
    return *this;
  }

  std::string finish() { return sha_.finish(); }

 private:
  const Communicator& ranks_;
  Sha256 sha_;
};

}  // namespace

std::string digest_of(const GraphData& graph) {
  ListDigest digest(graph.vertices->ranks());
  digest.add(graph.vertices->own_names()).add(graph.sites.own_names());
  digest.add(graph.edges).add(graph.sources);
  if (graph.sink_count != 0) digest.add(graph.sinks);
  return digest.finish();
}

std::string digest_of(const NameTable& vertices, const ListedVertices& listed) {
  return ListDigest(vertices.ranks()).add(vertices.names_here(listed.own)).finish();
}

std::string digest_of(const NameTable& vertices, const ListedWeights& weights) {
  Names channels;
  if (vertices.ranks().is_root()) {
    for (const std::string& channel : weights.channels) channels.push_back(channel);
  }
  return ListDigest(vertices.ranks())
      .add(channels)
      .add(vertices.names_here(weights.vertices.own))
      .add(weights.values)
      .finish();
}

std::string digest_of(const NameTable& vertices, const Queries& queries) {
  std::vector<std::uint64_t> seed_counts(queries.size());
  std::vector<VertexId> seeds;
  for (std::size_t query = 0; query < queries.size(); ++query) {
    seed_counts[query] = queries.seeds(query).size();
    seeds.insert(seeds.end(), queries.seeds(query).begin(), queries.seeds(query).end());
  }
  check_vertices(vertices, seeds);
  return ListDigest(vertices.ranks())
      .add(queries.names())
      .add(seed_counts)
      .add(vertices, seeds)
      .finish();
}

std::string sha256_of(const Graph& graph) {
  return together(graph.communicator(), [&] { return digest_of(graph.data()); });
}

std::string sha256_of(const Graph& graph, const Queries& queries) {
  return together(graph.communicator(), [&] { return digest_of(*graph.data().vertices, queries); });
}

std::string sha256_of(const Graph& graph, std::span<const VertexId> vertices) {
  const NameTable& table = *graph.data().vertices;
  return together(graph.communicator(), [&] {
    return digest_of(table, list_vertices(table, {vertices.begin(), vertices.end()}));
  });
}

}  // namespace sluice
