#include "frontend/lower/values.hpp"

#include <algorithm>

#include <llvm/IR/Constants.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/GlobalAlias.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include "frontend/lower/debug_info.hpp"

namespace sluice::frontend {
namespace {

using llvm::Instruction;

const llvm::Value* before_casts(const llvm::Value* value) {
  while (const auto* const cast = llvm::dyn_cast<llvm::BitCastOperator>(value)) {
    value = cast->getOperand(0);
  }
  return value;
}

bool is_zero(const llvm::Value* value) {
  const auto* const constant = llvm::dyn_cast<llvm::Constant>(value);
  return constant != nullptr && constant->isNullValue();
}

}  // namespace

std::size_t Values::leaves(llvm::Type* type) {
  TypeLayouts& layouts = module_.program.layouts;
  return layouts[layouts.of(type)].leaves.size();
}

Vars Values::fresh(llvm::Type* type, const std::string& label) {
  Vars vars(leaves(type));
  for (Var& var : vars) var = statements_.variable(label);
  return vars;
}

const Vars& Values::defined(const llvm::Value* value) {
  auto found = known_.find(value);
  if (found == known_.end()) found = known_.emplace(value, compute(value)).first;
  return found->second;
}

Vars Values::of(const llvm::Value* value) {
  Vars vars = defined(value);
  for (Var& var : vars) var = statements_.current(var);
  return vars;
}

Actual Values::actual(Var var, llvm::Type* type) {
  Actual actual{var, type->isPointerTy()};
  if (!actual.is_pointer) return actual;
  llvm::Type* element = type->getPointerElementType();
  while (element->isArrayTy()) element = element->getArrayElementType();
  if (element->isSized() && !element->isIntegerTy(8)) {
    actual.pointee = module_.program.layouts.of(element);
  }
  return actual;
}

Actual Values::actual(const llvm::Value* value) {
  Actual found = actual(one(value), before_casts(value)->getType());
  if (const auto* const number = llvm::dyn_cast<llvm::ConstantInt>(value)) {
    found.constant = number->getLimitedValue();
  }
  return found;
}

Var Values::address(const llvm::Value* pointer) {
  const Actual found = actual(pointer);
  return found.pointee == no_index ? found.var : statements_.field(found.var, found.pointee, 0);
}

bool Values::may_hide_pointer(const llvm::Value* address, const Leaf& number) {
  if (number.is_pointer || number.size != module_.target.getPointerSize()) return false;
  llvm::APInt offset(module_.target.getIndexTypeSizeInBits(address->getType()), number.offset);
  const llvm::Value* const start =
      address->stripAndAccumulateInBoundsConstantOffsets(module_.target, offset);
  const Index pointee = actual(no_var, start->getType()).pointee;
  if (pointee == no_index) return false;
  const TypeLayout& layout = module_.program.layouts[pointee];
  const Leaf& declared = layout.leaves[layout.leaf_at(offset.getLimitedValue())];
  // A union that has a pointer's type is passed as one, so a number in it is just that.
  return declared.is_pointer != declared.is_in_union;
}

void Values::mark_variable(Var pointer, const std::string& function, const std::string& variable) {
  for (const RulePattern& source : module_.patterns.of(function).variables) {
    if (source.pattern->variable != variable) continue;
    statements_.flow(
        pointer, statements_.source(source.rule, module_.patterns.source_label(source, variable)));
  }
}

Var Values::global(const llvm::GlobalObject& object) {
  const Index number = module_.object_of(object);
  if (number == no_index) return no_var;
  const Var pointer = statements_.address_of_global(number);
  mark_variable(pointer, "", module_.program.globals[number].name);
  return pointer;
}

Var Values::element(const llvm::GEPOperator& address) {
  Var pointer = one(address.getPointerOperand());
  llvm::StructType* outermost = nullptr;
  std::uint64_t offset = 0;
  bool shifts = false;
  for (auto part = llvm::gep_type_begin(address); part != llvm::gep_type_end(address); ++part) {
    if (llvm::StructType* const whole = part.getStructTypeOrNull()) {
      if (outermost == nullptr) outermost = whole;
      const auto member = llvm::cast<llvm::Constant>(part.getOperand())->getUniqueInteger();
      offset +=
          module_.target.getStructLayout(whole)->getElementOffset(unsigned(member.getZExtValue()));
    } else {
      shifts |= !is_zero(part.getOperand());
    }
  }
  if (outermost != nullptr) {
    pointer = statements_.field(pointer, module_.program.layouts.of(outermost), offset);
  }
  return shifts ? statements_.shift(pointer) : pointer;
}

Var Values::cast(const llvm::Operator& operation) {
  const Actual from = actual(one(operation.getOperand(0)), operation.getOperand(0)->getType());
  if (from.pointee == no_index || actual(no_var, operation.getType()).pointee != no_index)
    return from.var;
  const std::vector<Leaf>& fields = module_.program.layouts[from.pointee].leaves;
  return fields.size() > 1 && fields.front().is_buffer ? statements_.widen(from.var) : from.var;
}

/// What comes from any of the operands.
Var Values::mix(const llvm::Operator& operation, unsigned first_operand) {
  Vars parts;
  for (unsigned i = first_operand; i < operation.getNumOperands(); ++i) {
    for (const Var part : of(operation.getOperand(i))) {
      if (part != no_var) parts.push_back(part);
    }
  }
  if (parts.size() <= 1) return parts.empty() ? no_var : parts.front();
  const Var all = statements_.variable();
  for (const Var part : parts) statements_.copy(all, part);
  return all;
}

std::size_t Values::first_leaf(llvm::Type* whole, const std::vector<unsigned>& path) {
  std::size_t leaf = 0;
  for (const unsigned member : path) {
    for (unsigned i = 0; whole->isStructTy() && i < member; ++i)
      leaf += leaves(whole->getContainedType(i));
    whole = whole->getContainedType(whole->isStructTy() ? member : 0);
  }
  return leaf;
}

Vars Values::compute_operator(const llvm::Operator& operation) {
  const std::size_t count = leaves(operation.getType());
  if (const auto* const part = llvm::dyn_cast<llvm::ExtractValueInst>(&operation)) {
    const Vars whole = of(part->getAggregateOperand());
    const auto first =
        whole.begin() + first_leaf(part->getOperand(0)->getType(), part->getIndices());
    return {first, first + count};
  }
  if (const auto* const part = llvm::dyn_cast<llvm::InsertValueInst>(&operation)) {
    Vars whole = of(part->getAggregateOperand());
    auto leaf = whole.begin() + first_leaf(part->getType(), part->getIndices());
    for (const Var inserted : of(part->getInsertedValueOperand())) {
      const Var both = statements_.variable();  // the leaf may stand for other elements of an array
      statements_.copy(both, inserted);
      statements_.copy(both, std::exchange(*leaf++, both));
    }
    return whole;
  }
  switch (operation.getOpcode()) {
    case Instruction::GetElementPtr:
      return {element(llvm::cast<llvm::GEPOperator>(operation))};
    case Instruction::BitCast:
      return {cast(operation)};
    case Instruction::IntToPtr:
      return {statements_.shift(one(operation.getOperand(0)))};
    case Instruction::ICmp:
    case Instruction::FCmp:
      return {no_var};
    case Instruction::Select:  // the condition decides, but none of its data comes through
      return Vars(count, mix(operation, 1));
    case Instruction::Sub:  // the distance between two pointers is like a length
      if (llvm::isa<llvm::PtrToIntOperator>(operation.getOperand(1))) return {no_var};
      [[fallthrough]];
    default:
      return Vars(count, mix(operation, 0));
  }
}

Vars Values::compute(const llvm::Value* value) {
  if (const auto* const alias = llvm::dyn_cast<llvm::GlobalAlias>(value))
    return of(alias->getAliasee());
  if (const auto* const object = llvm::dyn_cast<llvm::GlobalObject>(value))
    return {global(*object)};
  if (llvm::isa<llvm::PHINode>(value)) return fresh(value->getType());
  if (const auto* const it = llvm::dyn_cast<llvm::Operator>(value)) return compute_operator(*it);
  Vars constants(leaves(value->getType()), no_var);
  return constants;
}

}  // namespace sluice::frontend
