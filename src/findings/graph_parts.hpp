// A search takes several times the memory of the graph that it covers. The rules of an extracted
// graph share no edge, so they are copied out and searched one at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/edge_stream.hpp"
#include "sluice/source_map.hpp"
#include "verify/paths/search_graph.hpp"

namespace sluice::findings {

/// A graph of its own, whose vertices and edges keep their order, and so break ties in the same
/// way.
struct GraphPart {
  /// The part's numbers of those of `wanted` that it has.
  std::vector<Index> numbers_of(std::span<const VertexId> wanted) const;

  std::vector<Index> vertices;  ///< the id in the whole graph of each, ascending
  verify::SearchGraph graph;
};

/// A part is the vertices of one rule, or of several if edges join them.
class GraphParts {
 public:
  /// Both outlive it.
  GraphParts(const SourceMap& map, const EdgeStream& edges);

  /// A part goes by one of its rules.
  std::uint32_t part_of(VertexId vertex) const { return part_of_rule_[map_.vertices[vertex].rule]; }
  GraphPart copy(std::uint32_t part) const;

 private:
  const SourceMap& map_;
  const EdgeStream& edges_;
  std::vector<std::uint32_t> part_of_rule_;
  std::vector<std::uint64_t> edge_counts_;  // by part
};

}  // namespace sluice::findings
