#pragma once

#include <array>
#include <cstdint>
#include <filesystem>

#include "sluice/communicator.hpp"
#include "sluice/graph.hpp"
#include "sluice/spelling.hpp"

namespace sluice {

enum class GraphShape : std::uint8_t {
  dense,   ///< value flow: a query reaches about a tenth of the vertices on average
  sparse,  ///< data dependence: a query reaches one or two thousand, however large the graph is
};

template <>
struct Spelling<GraphShape> {
  static constexpr std::array words{"dense", "sparse"};
};

/// A made-up graph with the shape of a program, and inputs to solve it with. All of them depend on
/// the number of edges, the seed and the shape alone, not on the machine or the ranks.
class Generator {
 public:
  static constexpr std::uint64_t most_edges = 1'000'000'000'000;

  /// The graph has exactly `edges` distinct edges: an Error unless that is from 1 to `most_edges`.
  Generator(std::uint64_t edges, std::uint64_t seed, GraphShape shape = GraphShape::dense);

  /// The vertices are named by the numbers below this one, and each has an edge.
  std::uint64_t vertex_count() const;

  /// Collective. Each rank makes its share of the edges.
  Graph build(const Communicator& ranks = {}) const;

  /// These write tab-separated text from the calling process, in memory that no size affects.
  void write_edges(const std::filesystem::path& file) const;
  /// Queries q0, q1... with one seed each, drawn evenly from the vertices.
  void write_queries(const std::filesystem::path& file, std::uint64_t count) const;
  /// A weight for every vertex, of either sign, from 1e-15 up to 1e15 in size.
  void write_weights(const std::filesystem::path& file) const;

 private:
  std::uint64_t edges_;
  std::uint64_t seed_;
  GraphShape shape_;
};

}  // namespace sluice
