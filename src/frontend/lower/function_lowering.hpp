#pragma once

#include "frontend/lower/module_lowering.hpp"

namespace sluice::frontend {

/// Changes the function: its locals become registers where they can.
Procedure lower_body(ModuleLowering& module, llvm::Function& function);

/// A procedure that does what one direct call of the function does.
Procedure lower_stub(ModuleLowering& module, const llvm::Function& function);

}  // namespace sluice::frontend
