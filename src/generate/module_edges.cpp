#include "generate/module_edges.hpp"

#include <utility>

namespace sluice {

ModuleEdges::ModuleEdges(const ModuleLayout& layout, std::uint64_t module,
                         std::uint64_t definitions)
    : layout_(layout),
      module_(module),
      spare_(layout.edges_of(module) - definitions),
      last_into_(layout.slots(), none),
      earlier_(layout.edges_of(module)) {
  edges_.reserve(layout.edges_of(module));
}

void ModuleEdges::define(Slot slot, VertexId from, EdgeKind kind, std::uint64_t site) {
  earlier_[edges_.size()] = std::exchange(last_into_[slot], edges_.size());
  edges_.push_back({from, layout_.vertex(module_, slot), kind, site});
}

void ModuleEdges::add_flow(VertexId from, Slot slot) {
  if (!has_spare() || from == layout_.vertex(module_, slot)) return;
  for (std::size_t edge = last_into_[slot]; edge != none; edge = earlier_[edge]) {
    if (edges_[edge].from == from) return;
  }
  --spare_;
  define(slot, from);
}

void ModuleEdges::add_call(VertexId from, VertexId entry, std::uint64_t site) {
  if (!has_spare()) return;
  --spare_;
  edges_.push_back({from, entry, EdgeKind::call, site});
}

}  // namespace sluice
