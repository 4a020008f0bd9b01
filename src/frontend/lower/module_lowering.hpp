#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/lower/patterns.hpp"
#include "frontend/lower/program.hpp"

namespace llvm {
class Function;
class GlobalObject;
class Value;
}  // namespace llvm

namespace sluice::frontend {

/// What the lowering of all the functions shares.
struct ModuleLowering {
  /// The object for a global variable or function; none for constant data with no pointers in it.
  Index object_of(const llvm::GlobalObject& global);
  /// An object that is found by its name and layout.
  Index shared_object(const std::string& name, Index layout);

  const llvm::DataLayout& target;
  Program& program;
  ValueFlow& flow;
  Patterns patterns;
  std::unordered_map<const llvm::Function*, Index> bodies{};
  /// The functions that need a stub, in the order of those procedures, which follow the bodies.
  std::vector<const llvm::Function*> stubs{};
  std::unordered_map<const llvm::GlobalObject*, Index> objects{};
  std::map<std::pair<std::string, Index>, Index> shared_objects{};
};

}  // namespace sluice::frontend
