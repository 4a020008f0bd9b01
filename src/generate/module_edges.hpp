#pragma once

#include <cstdint>
#include <vector>

#include "generate/module_layout.hpp"

namespace sluice {

struct NumberedEdge {
  VertexId from, to;
  EdgeKind kind;
  std::uint64_t site;  ///< of a call or a return
};

/// Collects a module's edges, and keeps them distinct and within the module's number.
///
/// One edge is set aside for each slot that must be defined, so that no vertex is left without an
/// edge. The other edges are spare ones: when those run out, further ones are dropped. Flow edges
/// end in this module and sites belong to it, so no two modules make the same edge.
class ModuleEdges {
 public:
  /// `definitions` is how often define() or leave_undefined() will be called.
  ModuleEdges(const ModuleLayout& layout, std::uint64_t module, std::uint64_t definitions);

  bool has_spare() const { return spare_ > 0; }

  /// The first edge into `slot`, which is never dropped.
  void define(Slot slot, VertexId from, EdgeKind kind = EdgeKind::flow, std::uint64_t site = 0);
  /// Makes a spare edge of one that was set aside, for a slot that will have an edge out instead.
  void leave_undefined() { ++spare_; }
  /// A spare edge into a defined slot or one that never will be. Drops a repeat or a loop.
  void add_flow(VertexId from, Slot slot);
  /// A spare edge, which the caller does not repeat.
  void add_call(VertexId from, VertexId entry, std::uint64_t site);

  std::vector<NumberedEdge> take() && { return std::move(edges_); }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  const ModuleLayout& layout_;
  std::uint64_t module_;
  std::uint64_t spare_;
  std::vector<NumberedEdge> edges_;
  // The edges into each slot, as a linked list.
  std::vector<std::size_t> last_into_;
  std::vector<std::size_t> earlier_;
};

}  // namespace sluice
