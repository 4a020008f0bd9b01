// The graph as the plain solvers hold it. They share no code with Sluice, so each checks the other.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace baseline {

using Vertex = std::uint32_t;

struct Edge {
  Vertex from = 0, to = 0;
  std::uint32_t site = 0;
};

/// Edges of one kind, grouped by the vertex that they leave and otherwise in their given order.
class Adjacency {
 public:
  struct Arc {
    Vertex to;
    std::uint32_t site;
  };

  Adjacency(Vertex vertices, const std::vector<Edge>& edges);

  std::span<const Arc> operator[](Vertex from) const {
    return {arcs_.data() + starts_[from], arcs_.data() + starts_[from + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Arc> arcs_;
};

struct Graph {
  std::vector<Edge> flows, calls, returns, jumps;
  std::vector<bool> named;  ///< for each number up to the highest: whether the file has it

  Vertex size() const { return static_cast<Vertex>(named.size()); }
  void name(Vertex vertex);
  /// Turns every edge round, so that calls become returns and returns calls.
  void reverse();
};

/// Reads `from to label [site]` lines: numbers, and the labels a, call_i, ret_i, jump and src.
/// Throws std::runtime_error on anything else.
Graph read_graph(const std::string& path);

}  // namespace baseline
