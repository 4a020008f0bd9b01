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

class Layout {
 public:
  explicit Layout(std::uint64_t edges);

  std::uint64_t modules() const { return modules_; }
  std::uint64_t edges_of(std::uint64_t module) const {
    return edges_ / modules_ + (module < edges_ % modules_ ? 1 : 0);
  }
  /// Of each module.
  std::uint64_t slots() const { return temporaries_.end; }

  /// A module's slots have three sections: entries and exits, and then these two.
  Range bodies() const { return bodies_; }
  Range temporaries() const { return temporaries_; }

  /// The module's piece of the main procedure, which nothing calls. It opens the bodies.
  Range main() const { return main_; }
  const std::vector<Procedure>& procedures() const { return procedures_; }

  /// Front ends number one kind of vertex after another, so a section of all the modules comes
  /// before the next section of any, and an edge between sections spans much of the graph.
  VertexId vertex(std::uint64_t module, Slot slot) const {
    return numbers_[slot].in_first_module + module * numbers_[slot].step;
  }

 private:
  struct SlotNumbers {
    VertexId in_first_module;
    std::uint64_t step;
  };

  void number_sections();

  std::uint64_t edges_;
  std::uint64_t modules_;
  Range bodies_, temporaries_, main_;
  std::vector<Procedure> procedures_;
  std::vector<SlotNumbers> numbers_;
};

}  // namespace sluice
