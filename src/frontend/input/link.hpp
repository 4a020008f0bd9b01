#pragma once

#include <memory>
#include <span>

#include <llvm/IR/Module.h>

#include "frontend/input/module_reader.hpp"
#include "frontend/input/units.hpp"

namespace sluice::frontend {

struct LinkedProgram {
  std::unique_ptr<llvm::Module> module;
  /// The C files, and those that IR says it was compiled from.
  std::vector<std::filesystem::path> sources;
};

/// Compiles the C files, one on each core, and links all the units in their order.
LinkedProgram compile_and_link(std::span<const Unit> units, const std::filesystem::path& clang,
                               ModuleReader& reader, const Listener& listener);

}  // namespace sluice::frontend
