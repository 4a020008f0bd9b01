#include "frontend/lower/debug_info.hpp"

#include <filesystem>

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace sluice::frontend {
namespace {

Index file_of(const llvm::DIScope& scope, Texts& texts) {
  return texts(std::filesystem::path(scope.getDirectory().str()) / scope.getFilename().str());
}

/// Such as ".inner.field", for the leaf at `offset` in `type`.
std::string field_at(const llvm::DIType* type, std::uint64_t offset) {
  if (const auto* const alias = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) {
    const bool is_pointer = alias->getTag() == llvm::dwarf::DW_TAG_pointer_type;
    return is_pointer ? "" : field_at(alias->getBaseType(), offset);
  }
  const auto* const whole = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
  if (whole == nullptr) return "";
  if (whole->getTag() == llvm::dwarf::DW_TAG_array_type) {
    const std::string inner = field_at(whole->getBaseType(), offset);
    return inner.empty() ? "" : "[]" + inner;
  }
  if (whole->getTag() != llvm::dwarf::DW_TAG_structure_type) return "";
  for (const llvm::DINode* const element : whole->getElements()) {
    const auto* const member = llvm::dyn_cast<llvm::DIDerivedType>(element);
    if (member == nullptr) continue;
    const std::uint64_t start = member->getOffsetInBits() / 8;
    if (offset < start || 8 * (offset - start) >= member->getSizeInBits()) continue;
    const std::string name = member->getName().str();
    return (name.empty() ? "" : "." + name) + field_at(member->getBaseType(), offset - start);
  }
  return "";
}

}  // namespace

std::string source_name(const llvm::Function& function) {
  const llvm::DISubprogram* const body = function.getSubprogram();
  if (body != nullptr) return body->getName().str();
  // A leading \1 marks a name that was given with asm("..."), and linking adds what follows a dot.
  return function.getName().ltrim('\1').split('.').first.str();
}

Place place_of(const llvm::Function& function, Texts& texts) {
  Place place{.function = texts(source_name(function))};
  if (const llvm::DISubprogram* const body = function.getSubprogram()) {
    place.file = file_of(*body, texts);
    place.line = body->getLine();
  }
  return place;
}

Place place_of(const llvm::Instruction& instruction, const Place& before, Texts& texts) {
  const llvm::DILocation* const location = instruction.getDebugLoc();
  if (location == nullptr || location->getLine() == 0) return before;
  const llvm::DILocalScope& scope = *location->getScope();
  return {file_of(scope, texts), texts(scope.getSubprogram()->getName().str()), location->getLine(),
          location->getColumn()};
}

std::unordered_map<const llvm::Value*, const llvm::DIVariable*> find_variables(
    const llvm::Function& function) {
  std::unordered_map<const llvm::Value*, const llvm::DIVariable*> variables;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* const note = llvm::dyn_cast<llvm::DbgVariableIntrinsic>(&instruction);
    if (note == nullptr || note->getNumVariableLocationOps() != 1) continue;
    variables.try_emplace(note->getVariableLocationOp(0), note->getVariable());
  }
  return variables;
}

const llvm::DIVariable* find_variable(const llvm::GlobalVariable& global) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> notes;
  global.getDebugInfo(notes);
  return notes.empty() ? nullptr : notes.front()->getVariable();
}

Object describe_object(Object::Kind kind, const llvm::Value& value,
                       const llvm::DIVariable* variable, Index layout, const TypeLayouts& layouts) {
  Object object{kind, layout};
  object.name = (variable != nullptr ? variable->getName() : value.getName()).str();
  if (object.name.empty()) object.name = "a temporary";
  if (variable == nullptr || layout == TypeLayouts::text) return object;
  for (const Leaf& leaf : layouts[layout].leaves) {
    object.fields.push_back(field_at(variable->getType(), leaf.offset));
  }
  return object;
}

}  // namespace sluice::frontend
