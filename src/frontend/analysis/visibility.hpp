#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/analysis/instances.hpp"

namespace sluice::frontend {

/// Which objects a call can touch: those that globals lead to, and those that its own arguments and
/// results lead to. The callee's pointers also have the targets that its other callers gave them.
class Visibility {
 public:
  explicit Visibility(Instances& instances);

  bool is_global(Index object) const { return is_global_[object]; }
  /// The other objects.
  Set at(const Instance& caller, const Call& call);

 private:
  Set objects_of(Set targets);
  /// Of objects that are not yet known to be global.
  std::vector<Index> closure(std::span<const Index> objects) const;

  Instances& instances_;
  std::vector<Set> pointed_;  // by object: the objects that its pointers point into
  std::vector<bool> is_global_;
  std::unordered_map<Set, Set> objects_, closures_;  // by set of targets
};

}  // namespace sluice::frontend
