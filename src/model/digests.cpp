// A digest covers lists, each as its length and then its items. Other inputs give their vertices by
// name, so that a change to the graph changes only the graph's digest.
#include "model/digests.hpp"

#include "model/name_exchange.hpp"
#include "parallel/routing.hpp"
#include "sluice/digests.hpp"
#include "support/sha256.hpp"
#include "threads/background.hpp"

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
    if (ranks_.size() == 1) {
      sha_.add_names(table.own_names(), ids.size(), [&](std::size_t i) { return ids[i]; });
      return *this;
    }
    in_turns(ranks_, ids.size(), [&](Range piece) {
      stream_to_root(ranks_, table.names_of(ids.subspan(piece.begin, piece.size())),
                     [&](const Names& names) { sha_.add_names(names); });
    });
    return *this;
  }

  template <class Number, class Allocator>
  ListDigest& add(const std::vector<Number, Allocator>& numbers) {
    sha_.add_number(sum_over(ranks_, numbers.size()));
    stream_to_root<Number>(ranks_, numbers, [&](auto piece) { sha_.add_numbers(piece); });
    return *this;
  }

  ListDigest& add_seed_counts(const Queries& queries) {
    sha_.add_number(sum_over(ranks_, queries.size()));
    std::vector<std::uint64_t> counts;
    in_turns(ranks_, queries.size(), [&](Range piece) {
      counts.resize(piece.size());
      for (std::size_t i = 0; i < counts.size(); ++i) {
        counts[i] = queries.seeds(piece.begin + i).size();
      }
      sha_.add_numbers<std::uint64_t>(gather<std::uint64_t>(ranks_, counts).items);
    });
    return *this;
  }

  std::string finish() { return sha_.finish(); }

 private:
  const Communicator& ranks_;
  Sha256 sha_;
};

/// Every seed is a vertex.
std::string digest_of_checked(const NameTable& vertices, const Queries& queries) {
  return ListDigest(vertices.ranks())
      .add(queries.names())
      .add_seed_counts(queries)
      .add(vertices, queries.all_seeds())
      .finish();
}

/// On a single rank no collective calls MPI, so only there may `digest` leave this thread.
template <class Digest>
PendingDigest start(const Communicator& ranks, Digest digest) {
  if (ranks.size() == 1) return {ranks, in_background(std::move(digest))};
  std::promise<std::string> done;
  done.set_value(digest());
  return {ranks, done.get_future()};
}

}  // namespace

std::string digest_of(const GraphData& graph) {
  ListDigest digest(graph.vertices->ranks());
  digest.add(graph.vertices->own_names()).add(graph.sites.own_names());
  digest.add(graph.edges).add(graph.sources);
  if (graph.sink_count != 0) digest.add(graph.sinks);
  return digest.finish();
}

std::string digest_of(const NameTable& vertices, const ListedVertices& listed) {
  return ListDigest(vertices.ranks()).add(vertices, listed.own).finish();
}

std::string digest_of(const NameTable& vertices, const ListedWeights& weights) {
  Names channels;
  if (vertices.ranks().is_root()) {
    for (const std::string& channel : weights.channels) channels.push_back(channel);
  }
  return ListDigest(vertices.ranks())
      .add(channels)
      .add(vertices, weights.vertices.own)
      .add(weights.values)
      .finish();
}

std::string digest_of(const NameTable& vertices, const Queries& queries) {
  check_vertices(vertices, queries.all_seeds());
  return digest_of_checked(vertices, queries);
}

PendingDigest start_digest(Graph graph) {
  const Communicator ranks = graph.communicator();
  return start(ranks, [held = std::move(graph)]() mutable {
    const Graph dropped_after = std::move(held);
    return digest_of(dropped_after.data());
  });
}

PendingDigest start_digest(const NameTable& vertices, const ListedWeights& weights) {
  return start(vertices.ranks(), [&] { return digest_of(vertices, weights); });
}

PendingDigest start_digest(const NameTable& vertices, const Queries& queries) {
  check_vertices(vertices, queries.all_seeds());
  return start(vertices.ranks(), [&] { return digest_of_checked(vertices, queries); });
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
