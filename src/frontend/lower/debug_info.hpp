// What the source code calls things, and where they are. Without debug information, LLVM's names
// serve, and places have only a function.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/lower/program.hpp"

namespace llvm {
class DIVariable;
class Function;
class GlobalVariable;
class Instruction;
class Value;
}  // namespace llvm

namespace sluice::frontend {

std::string source_name(const llvm::Function& function);

Place place_of(const llvm::Function& function, Texts& texts);
/// `before` if the instruction has no line.
Place place_of(const llvm::Instruction& instruction, const Place& before, Texts& texts);

/// The first variable of the source that each value is assigned to, or is the address of.
std::unordered_map<const llvm::Value*, const llvm::DIVariable*> find_variables(
    const llvm::Function& function);
const llvm::DIVariable* find_variable(const llvm::GlobalVariable& global);

/// The object for the memory of `value`. `variable` may be null.
Object describe_object(Object::Kind kind, const llvm::Value& value,
                       const llvm::DIVariable* variable, Index layout, const TypeLayouts& layouts);

}  // namespace sluice::frontend
