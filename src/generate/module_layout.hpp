// A generated program is a row of modules that all lay out their vertices alike. So a module can
// name a vertex of any other without making it, and needs no table that grows with the program.
#pragma once

#include <cstdint>
#include <vector>

#include "parallel/blocks.hpp"
#include "sluice/graph.hpp"

namespace sluice {

/// A vertex's place in its module.
using Slot = std::uint64_t;

struct Procedure {
  Range entries;  ///< one for each variable that it takes
  Range exits;    ///< one for each of the first variables, which it also gives back
  Range body;
};

/// What the layouts of all the shapes have in common.
class ModuleLayout {
 public:
  std::uint64_t modules() const { return modules_; }
  std::uint64_t edges_of(std::uint64_t module) const {
    return edges_ / modules_ + (module < edges_ % modules_ ? 1 : 0);
  }
  /// Of each module.
  std::uint64_t slots() const { return numbers_.size(); }

  VertexId vertex(std::uint64_t module, Slot slot) const {
    return numbers_[slot].in_first_module + module * numbers_[slot].step;
  }

 protected:
  ModuleLayout(std::uint64_t edges, std::uint64_t most_module_edges,
               std::uint64_t vertices_per_100_edges);

  /// Numbers the first module's `section` from `first`, and each later module's `step` further on.
  /// Real numberings keep a few related vertices together and no more, so runs are shuffled.
  void number(Range section, VertexId first, std::uint64_t step, std::uint64_t slots_per_run);

 private:
  struct SlotNumbers {
    VertexId in_first_module;
    std::uint64_t step;
  };

  std::uint64_t edges_;
  std::uint64_t modules_;
  std::vector<SlotNumbers> numbers_;
};

}  // namespace sluice
