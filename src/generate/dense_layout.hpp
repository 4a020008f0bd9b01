#pragma once

#include <cstdint>
#include <vector>

#include "generate/module_layout.hpp"

namespace sluice {

class DenseLayout : public ModuleLayout {
 public:
  explicit DenseLayout(std::uint64_t edges);

  /// A module's slots have three sections: entries and exits, and then these two.
  Range bodies() const { return bodies_; }
  Range temporaries() const { return temporaries_; }

  /// The module's piece of the main procedure, which nothing calls. It opens the bodies.
  Range main() const { return main_; }
  const std::vector<Procedure>& procedures() const { return procedures_; }

 private:
  void number_sections();

  Range bodies_, temporaries_, main_;
  std::vector<Procedure> procedures_;
};

}  // namespace sluice
