#pragma once

#include <map>
#include <utility>
#include <vector>

#include "frontend/analysis/instances.hpp"

namespace sluice::frontend {

/// Generic code, such as a vector's, copies structs through void pointers. Only the solved pointers
/// show which structs; with that, the copies can be made field by field, and solved again.
class StructCopies {
 public:
  explicit StructCopies(Instances& instances);

  bool empty() const { return layouts_.empty(); }
  void spell_out(Program& program) const;

 private:
  std::map<std::pair<Index, Index>, std::vector<Index>> layouts_;  // by procedure and statement
};

}  // namespace sluice::frontend
