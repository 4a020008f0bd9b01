#pragma once

#include <cstdint>
#include <vector>

#include "generate/module_layout.hpp"

namespace sluice {

class SparseLayout : public ModuleLayout {
 public:
  explicit SparseLayout(std::uint64_t edges);

  /// From the smallest to the largest. Each body has a slot for every entry, and together the
  /// procedures have all the slots.
  const std::vector<Procedure>& procedures() const { return procedures_; }

 private:
  void add_procedure(Range all);

  std::vector<Procedure> procedures_;
};

}  // namespace sluice
