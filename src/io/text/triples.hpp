// Three tab-separated fields that stand for the vertex proc:block:fact.
//
// Lines are rewritten with the three as one quoted field, before anything else reads them. So
// headers, widths and unknown names follow the same rules as in any other file.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/text/block_source.hpp"
#include "io/text/table.hpp"
#include "sluice/graph.hpp"

namespace sluice::text {

class TripleJoiner {
 public:
  /// Collective. `table` has a vertex column.
  TripleJoiner(const Table& table, const Graph& graph);

  /// Collective. Rewrites `blocks`, on all threads; each rank gives its own. After `header_line`, a
  /// row that can only be a mistyped triple is joined too, so that the error names the vertex.
  void join(std::span<Block> blocks, std::uint64_t header_line) const;

  /// Rewrites the words "proc block fact", in any order, as "vertex", and from then on reads
  /// triples as they say. Every rank gives the same `lines`.
  std::string join_header(std::string_view lines);

 private:
  struct Candidates;
  Candidates find_candidates(const Block& block, std::uint64_t header_line) const;
  static std::string rewrite(const Block& block, const Candidates& found, const VertexId* ids);
  std::optional<std::size_t> place_in(const Fields& row) const;

  const Table& table_;
  const Graph& graph_;
  bool graph_has_triples_ = false;
  std::optional<std::size_t> header_place_;
  std::array<std::size_t, 3> offsets_{0, 1, 2};  // of proc, block and fact, from a triple's place
};

}  // namespace sluice::text
