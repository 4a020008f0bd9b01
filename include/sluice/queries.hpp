#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sluice/graph.hpp"
#include "sluice/names.hpp"
#include "sluice/resources.hpp"

namespace sluice {

/// Named sets of seed vertices. The ranks' lists, joined in rank order, form the whole list, so one
/// rank may hold all the queries and the others none.
class Queries {
 public:
  /// One query for each vertex, in vertex order and named after it.
  static Queries of_every_vertex(const Graph& graph);
  /// The same for each of the graph's sources.
  static Queries of_sources(const Graph& graph);

  /// The order of the seeds and repeats among them do not matter.
  void add(std::string_view name, std::span<const VertexId> seeds);

  /// Collective. Tells `resources` how many queries and seeds all the ranks have.
  void count_into(Resources& resources, const Communicator& ranks) const;

  /// The number on this rank.
  std::size_t size() const { return names().size(); }
  const Names& names() const { return vertex_names_ ? *vertex_names_ : names_; }
  /// Ascending and distinct.
  std::span<const VertexId> seeds(std::size_t query) const {
    if (starts_.empty()) return all_seeds().subspan(query, 1);
    return all_seeds().subspan(starts_[query], starts_[query + 1] - starts_[query]);
  }
  /// The seeds of one query after another.
  std::span<const VertexId> all_seeds() const { return seeds_; }

  /// For Sluice's own use. `starts` says where each query's `seeds` start, and then their end.
  static Queries packed(Names names, Buffer<std::uint64_t> starts, Buffer<VertexId> seeds);

 private:
  Names names_;
  std::shared_ptr<const Names> vertex_names_;  // the graph's own, in place of a copy in `names_`
  Buffer<std::uint64_t> starts_;               // may be empty if every query has one seed
  Buffer<VertexId> seeds_;
};

}  // namespace sluice
