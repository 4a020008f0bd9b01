#pragma once

#include <string>
#include <vector>

#include "frontend/lower/values.hpp"

namespace llvm {
class CallBase;
}

namespace sluice::frontend {

/// Lowers one function's calls: of bodies, described functions, intrinsics and pointers.
class CallLowering {
 public:
  CallLowering(ModuleLowering& module, StatementWriter& statements, Values& values)
      : module_(module), statements_(statements), values_(values) {}

  void lower(const llvm::CallBase& site);
  /// A direct call, which the rules know as `name`. Returns the result, of `type`.
  Vars call(const llvm::Function& callee, const std::string& name,
            const std::vector<Actual>& arguments, llvm::Type* type);

 private:
  Vars call_intrinsic(const llvm::Function& callee, const std::vector<Actual>& arguments,
                      llvm::Type* type);
  void start_varargs(const Actual& list);

  ModuleLowering& module_;
  StatementWriter& statements_;
  Values& values_;
};

}  // namespace sluice::frontend
