#include "frontend/lower/debug_info.hpp"

#include <filesystem>

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "frontend/lower/layout.hpp"

namespace sluice::frontend {
namespace {

/// Of the loads and fields in one expression.
constexpr int most_depth = 8;

template <class Node>
Index path_of(const Node& node, Texts& texts) {
  return texts(std::filesystem::path(node.getDirectory().str()) / node.getFilename().str());
}

const llvm::DIVariable* variable_of(const llvm::GlobalVariable& global) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> notes;
  global.getDebugInfo(notes);
  return notes.empty() ? nullptr : notes.front()->getVariable();
}

const llvm::DIType* without_typedefs(const llvm::DIType* type) {
  while (type != nullptr && type->getTag() == llvm::dwarf::DW_TAG_typedef) {
    type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
  }
  return type;
}

bool is_address(const llvm::Value& value) {
  return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable, llvm::GEPOperator>(value);
}

std::string or_memory(const std::string& spelled) { return spelled.empty() ? "memory" : spelled; }

/// Null unless the source declares that parameter, or for 0 the result, as a pointer.
const llvm::DIDerivedType* pointer_at(const llvm::Function& function, unsigned parameter) {
  const llvm::DISubprogram* const body = function.getSubprogram();
  if (body == nullptr || body->getType() == nullptr) return nullptr;
  const auto types = body->getType()->getTypeArray();
  const llvm::DIType* const type =
      parameter < types.size() ? without_typedefs(types[parameter]) : nullptr;
  const bool is_pointer = type != nullptr && type->getTag() == llvm::dwarf::DW_TAG_pointer_type;
  return is_pointer ? llvm::cast<llvm::DIDerivedType>(type) : nullptr;
}

}  // namespace

std::string source_name(const llvm::Function& function) {
  const llvm::DISubprogram* const body = function.getSubprogram();
  if (body != nullptr && !function.isDeclaration()) return body->getName().str();
  // A leading \1 marks a name that was given with asm("..."), and linking adds what follows a dot.
  return function.getName().ltrim('\1').split('.').first.str();
}

Place place_of(const llvm::Function& function, Texts& texts) {
  Place place{.function = texts(source_name(function))};
  if (const llvm::DISubprogram* const body = function.getSubprogram()) {
    place.file = path_of(*body, texts);
    place.line = body->getLine();
  }
  return place;
}

Place place_of(const llvm::Instruction& instruction, const Place& before, Texts& texts) {
  const llvm::DILocation* const location = instruction.getDebugLoc();
  if (location == nullptr || location->getLine() == 0) return before;
  const llvm::DILocalScope& scope = *location->getScope();
  return {path_of(scope, texts), texts(scope.getSubprogram()->getName().str()), location->getLine(),
          location->getColumn()};
}

Index file_of(const llvm::GlobalVariable& global, Texts& texts) {
  const llvm::DIVariable* const variable = variable_of(global);
  return variable == nullptr ? 0 : path_of(*variable, texts);
}

bool is_void_pointer(const llvm::Function& function, unsigned parameter) {
  const llvm::DIDerivedType* const pointer = pointer_at(function, parameter);
  return pointer != nullptr && pointer->getBaseType() == nullptr;
}

bool returns_text(const llvm::Function& function) {
  const llvm::DIDerivedType* const pointer = pointer_at(function, 0);
  return pointer != nullptr &&
         llvm::isa_and_nonnull<llvm::DIBasicType>(without_typedefs(pointer->getBaseType()));
}

Spelling::Spelling(const llvm::Module& module) : module_(module) {
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  std::unordered_map<std::string, const llvm::DIType*> by_name;
  for (const llvm::DIType* const type : finder.types()) {
    const auto* const whole = llvm::dyn_cast_or_null<llvm::DICompositeType>(without_typedefs(type));
    if (whole != nullptr && !whole->isForwardDecl()) by_name.emplace(type->getName(), whole);
  }
  by_name.erase("");
  for (llvm::StructType* const type : module.getIdentifiedStructTypes()) {
    const auto found = by_name.find(struct_name(type));
    if (found != by_name.end()) learn_struct(type, found->second);
  }
  for (const llvm::GlobalVariable& global : module.globals()) {
    const llvm::DIVariable* const declared = variable_of(global);
    if (declared != nullptr) learn_struct(global.getValueType(), declared->getType());
  }
}

void Spelling::learn_struct(llvm::Type* type, const llvm::DIType* declared) {
  const auto* const whole =
      llvm::dyn_cast_or_null<llvm::DICompositeType>(without_typedefs(declared));
  if (whole == nullptr) return;
  if (whole->getTag() == llvm::dwarf::DW_TAG_array_type) {
    return learn_struct(element_of(type), whole->getBaseType());
  }
  auto* const fields = llvm::dyn_cast<llvm::StructType>(type);
  if (fields == nullptr || is_makeshift(fields) || !structs_.emplace(type, whole).second) return;
  for (unsigned i = 0; i < fields->getNumElements(); ++i) {
    const llvm::DIDerivedType* const member = member_of(fields, i);
    if (member != nullptr) learn_struct(fields->getElementType(i), member->getBaseType());
  }
}

const llvm::DIDerivedType* Spelling::member_of(llvm::StructType* type, unsigned member) const {
  const auto found = structs_.find(type);
  if (found == structs_.end()) return nullptr;
  const std::uint64_t offset =
      module_.getDataLayout().getStructLayout(type)->getElementOffsetInBits(member);
  for (const llvm::DINode* const element : found->second->getElements()) {
    const auto* const part = llvm::dyn_cast<llvm::DIDerivedType>(element);
    if (part != nullptr && part->getOffsetInBits() == offset) return part;
  }
  return nullptr;
}

void Spelling::enter(const llvm::Function& function) {
  locals_.clear();
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    for (const llvm::DbgVariableRecord& note :
         llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      if (note.getNumVariableLocationOps() != 1) continue;
      const llvm::Value* const value = note.getVariableLocationOp(0);
      if (value != nullptr && !llvm::isa<llvm::Constant>(value)) {
        locals_.try_emplace(value, note.getVariable());
      }
    }
  }
}

std::string Spelling::variable(const llvm::Value& value) const {
  if (const auto* const global = llvm::dyn_cast<llvm::GlobalVariable>(&value)) {
    const llvm::DIVariable* const declared = variable_of(*global);
    return (declared != nullptr ? declared->getName() : global->getName()).str();
  }
  const auto found = locals_.find(&value);
  return found == locals_.end() ? "" : found->second->getName().str();
}

std::string Spelling::field(llvm::StructType* type, unsigned member) const {
  const llvm::DIDerivedType* const declared = member_of(type, member);
  return declared == nullptr ? "" : declared->getName().str();
}

std::string Spelling::spell_value(const llvm::Value& value, int depth) const {
  if (std::string name = variable(value); !name.empty()) return name;
  if (depth == most_depth) return "";
  if (is_address(value)) {
    std::string name = spell_memory(value, depth + 1);
    return name.ends_with("[]") ? name.substr(0, name.size() - 2) : name;
  }
  if (const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&value)) {
    return spell_memory(*load->getPointerOperand(), depth + 1);
  }
  if (const auto* const cast = llvm::dyn_cast<llvm::CastInst>(&value)) {
    return spell_value(*cast->getOperand(0), depth + 1);
  }
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&value);
  const llvm::Function* const callee = call == nullptr ? nullptr : call->getCalledFunction();
  return callee == nullptr ? "" : source_name(*callee) + "()";
}

std::string Spelling::spell_memory(const llvm::Value& address, int depth) const {
  if (llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(address)) return variable(address);
  if (depth >= most_depth) return "";
  const auto* const element = llvm::dyn_cast<llvm::GEPOperator>(&address);
  const llvm::Value& base = element == nullptr ? address : *element->getPointerOperand();
  std::string name = spell_value(base, depth + 1);
  if (name.empty()) return "";
  if (element == nullptr) return '*' + name;
  bool is_direct = is_address(base), has_field = false;
  for (auto part = llvm::gep_type_begin(element); part != llvm::gep_type_end(element); ++part) {
    llvm::StructType* const whole = part.getStructTypeOrNull();
    if (whole == nullptr || is_makeshift(whole)) continue;
    const auto member = llvm::cast<llvm::Constant>(part.getOperand())->getUniqueInteger();
    std::string member_name = field(whole, unsigned(member.getZExtValue()));
    if (member_name.empty()) member_name = element->getName().rtrim("0123456789").str();
    if (!member_name.empty()) name += (std::exchange(is_direct, true) ? "." : "->") + member_name;
    has_field = true;
  }
  return has_field || element->getSourceElementType()->isStructTy() ? name : name + "[]";
}

std::string Spelling::memory_at(const llvm::Value& address) const {
  return or_memory(spell_memory(address, 0));
}

std::string Spelling::argument(const llvm::Value& value) const {
  return or_memory(spell_value(value, 0));
}

}  // namespace sluice::frontend
