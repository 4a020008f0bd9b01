#include "frontend/lower/call_lowering.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Operator.h>

#include "frontend/lower/constant_texts.hpp"
#include "frontend/lower/layout.hpp"

namespace sluice::frontend {
namespace {

/// The types that the function gives to what a pointer points to.
std::vector<llvm::Type*> types_behind(const llvm::Value& pointer) {
  if (const auto* const global = llvm::dyn_cast<llvm::GlobalVariable>(&pointer)) {
    return {global->getValueType()};
  }
  if (const auto* const cast = llvm::dyn_cast<llvm::BitCastInst>(&pointer)) {
    return types_behind(*cast->getOperand(0));  // in the IR of older compilers
  }
  std::vector<llvm::Type*> types;
  if (const auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&pointer)) {
    types.push_back(local->getAllocatedType());
  } else if (const auto* const element = llvm::dyn_cast<llvm::GEPOperator>(&pointer)) {
    types.push_back(element->getResultElementType());
  }
  if (llvm::isa<llvm::Constant>(pointer)) return types;
  for (const llvm::User* const user : pointer.users()) {
    if (const auto* const element = llvm::dyn_cast<llvm::GEPOperator>(user)) {
      types.push_back(element->getSourceElementType());
    }
  }
  return types;
}

/// An array of one element stands for one that is allocated with its struct.
bool is_in_array(const llvm::Value& pointer) {
  const auto* const element = llvm::dyn_cast<llvm::GEPOperator>(&pointer);
  if (element == nullptr) return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(pointer);
  const llvm::Type* const whole = element->getSourceElementType();
  return (whole->isArrayTy() && whole->getArrayNumElements() > 1) ||
         is_in_array(*element->getPointerOperand());
}

bool is_cut_to_byte(const llvm::Value& number) {
  return llvm::any_of(number.users(), [](const llvm::User* user) {
    const bool keeps_low_bits = llvm::isa<llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst>(user) ||
                                llvm::Operator::getOpcode(user) == llvm::Instruction::And;
    return keeps_low_bits && (user->getType()->isIntegerTy(8) || is_cut_to_byte(*user));
  });
}

}  // namespace

Actual CallLowering::actual(const llvm::Value& value) {
  Actual found{values_.one(&value), value.getType()->isPointerTy()};
  found.is_array = is_in_array(value);
  if (found.is_pointer) found.name = unit_.texts(unit_.spelling.argument(value));
  if (const auto* const number = llvm::dyn_cast<llvm::ConstantInt>(&value)) {
    found.number = number->getValue().trySExtValue();
  } else if (llvm::isa<llvm::ConstantPointerNull>(value)) {
    found.number = 0;
  } else if (const auto text = constant_text_of(value)) {
    found.text = unit_.texts(*text);
  } else {
    found.formula = formulas_.of(value);
    found.is_listed = found.is_pointer && is_from_fixed_table(value);
  }
  return found;
}

void CallLowering::find_copied_type(const llvm::CallBase& site, Call& call) {
  if (call.arguments.size() < 3 || !call.arguments[0].is_pointer || !call.arguments[1].is_pointer) {
    return;
  }
  for (const unsigned end : {0, 1}) {
    for (llvm::Type* const type : types_behind(*site.getArgOperand(end))) {
      if (!(type->isStructTy() || type->isPointerTy()) || is_makeshift(type)) continue;
      if (call.arguments[2].number != bytes_of(unit_.target, type)) continue;
      call.copied_type = type_number(unit_.target, type, unit_.texts);
      call.copied = leaves_of(unit_.target, type);
      if (type->isPointerTy()) call.copied.front().may_be_data = true;  // the other end may be data
      if (unit_.pointer_numbers.are_within(*type)) {
        for (Leaf& leaf : call.copied) leaf.may_be_pointer |= leaf.bytes >= pointer_bytes;
      }
      return;
    }
  }
}

Vars CallLowering::call(const llvm::CallBase& site, Index symbol) {
  Call made{.global = symbol,
            .pointer = symbol == no_index ? values_.one(site.getCalledOperand()) : no_var,
            .hidden = site.hasStructRetAttr() ? 1U : 0U,
            .gives_pointer = site.getType()->isPointerTy(),
            .gives_character = is_cut_to_byte(site)};
  if (site.getFunctionType()->isVarArg()) made.fixed = site.getFunctionType()->getNumParams();
  for (const llvm::Use& argument : site.args()) {
    Actual& added = made.arguments.emplace_back(actual(*argument));
    if (const auto first = first_element_of(*argument, site.getCalledOperand())) {
      added.first = unit_.texts(*first);
    }
    const unsigned number = argument.getOperandNo();
    if (number >= made.fixed && site.isByValArgument(number)) {  // va_arg finds its fields
      const Var fields = statements_.load(added.var, Content::pointer, 0);
      statements_.flow(fields, statements_.load(added.var, Content::data, 0));
      added.var = fields;
    }
  }
  find_copied_type(site, made);
  if (!site.getType()->isVoidTy()) {
    const std::string callee = symbol == no_index ? "a call through a pointer"
                                                  : unit_.texts[unit_.symbols[symbol].global.name];
    made.results = values_.fresh(site.getType(), "result of " + callee);
  }
  Vars results = made.results;
  statements_.call(std::move(made));
  return results;
}

/// However the target's va_arg goes through the list, it then finds all the arguments.
void CallLowering::start_varargs(Var list) {
  if (!statements_.procedure.has_rest) return;
  const Var rest = statements_.procedure.parameters.back().var;
  const Var area = statements_.stride(statements_.allocate({.kind = Object::Kind::stack}));
  for (const Content content : {Content::data, Content::pointer}) {
    statements_.store(area, rest, content, 0, "stored in a va_list");
  }
  statements_.store(list, statements_.shift(area), Content::pointer, 0, "");
}

Vars CallLowering::call_intrinsic(const llvm::CallBase& site) {
  const auto operand = [&](unsigned number) { return values_.one(site.getArgOperand(number)); };
  switch (site.getIntrinsicID()) {
    case llvm::Intrinsic::memcpy:
    case llvm::Intrinsic::memcpy_inline:
      return call(site, unit_.library_function("memcpy"));
    case llvm::Intrinsic::memmove:
      return call(site, unit_.library_function("memmove"));
    case llvm::Intrinsic::memset:
      return call(site, unit_.library_function("memset"));
    case llvm::Intrinsic::vacopy:
      statements_.store(operand(0), statements_.load(operand(1), Content::pointer, 0),
                        Content::pointer, 0, "");
      return {};
    case llvm::Intrinsic::vastart:
      start_varargs(operand(0));
      return {};
    case llvm::Intrinsic::load_relative:  // an entry in a table of constants
      return {no_var};
    case llvm::Intrinsic::threadlocal_address:
      return {operand(0)};
    default:
      if (site.getType()->isVoidTy()) return {};
      Vars results = values_.fresh(site.getType());
      for (unsigned i = 0; i < site.arg_size(); ++i)
        statements_.assign(results.front(), operand(i));
      return results;
  }
}

void CallLowering::lower(const llvm::CallBase& site) {
  const auto* const callee =
      llvm::dyn_cast<llvm::Function>(site.getCalledOperand()->stripPointerCastsAndAliases());
  Vars results = callee == nullptr       ? call(site, no_index)
                 : callee->isIntrinsic() ? call_intrinsic(site)
                                         : call(site, unit_.symbol_of(*callee));
  if (!site.getType()->isVoidTy()) values_.set(&site, std::move(results));
}

}  // namespace sluice::frontend
