// The rows of the vertices in a list: the sinks, the members of sets, or those with weights.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/local_ids.hpp"
#include "graph/placement.hpp"
#include "model/listed_vertices.hpp"
#include "parallel/grid.hpp"
#include "prepare/links.hpp"
#include "sluice/detail/buffer.hpp"

namespace sluice {

/// Where a shard keeps its vertices' answers.
struct AnswerRows {
  Index of(Slot slot) const { return by_vertex[vertices.of_owned(slot)]; }

  const Grid& grid;
  const Placement& placement;
  const LocalIds& vertices;
  std::span<const Index> by_vertex;
};

/// This shard's members of a list whose reach is reported one by one.
struct Watch {
  static double bytes(double members) { return (sizeof(std::uint64_t) + sizeof(Index)) * members; }

  Buffer<std::uint64_t> places;  ///< in the whole list; ascending
  Buffer<Index> rows;
};

/// Collective over the grid.
Watch make_watch(const AnswerRows& answers, const ListedVertices& listed);

/// The terms of the chunks that this shard sums. Chunks are dealt to the shards in turn, whatever
/// the partition. A term whose vertex lies in another shard has a *mirror* of that vertex's row.
struct WeightedRows {
  static double bytes(double terms, double channels) {
    return (sizeof(Index) + sizeof(double) * channels) * terms;
  }
  /// What it takes on the way to link this many mirrors with other shards' rows.
  static double exchange_bytes(double mirrors) {
    return (2 * sizeof(Slot) + 2 * sizeof(RemoteRow) + 2 * sizeof(Link)) * mirrors;
  }

  Buffer<Index> rows;      ///< by term, in vertex order
  Buffer<double> weights;  ///< terms × channels
  Links mirrors;
};

/// Collective over the grid. The mirror rows are numbered from `first_mirror`.
WeightedRows deal_chunks(const AnswerRows& answers, const ListedWeights& weights,
                         std::uint64_t chunk, Index first_mirror);

}  // namespace sluice
