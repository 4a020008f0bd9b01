#include "frontend/lower/function_lowering.hpp"

#include <fmt/format.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "frontend/lower/assumptions.hpp"
#include "frontend/lower/blocks.hpp"
#include "frontend/lower/call_lowering.hpp"
#include "frontend/lower/formulas.hpp"
#include "frontend/lower/layout.hpp"
#include "frontend/lower/memory_lowering.hpp"

namespace sluice::frontend {
namespace {

void promote_locals(UnitLowering& unit, llvm::Function& function) {
  unit.spelling.enter(function);
  const std::string name = source_name(function);
  std::vector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (local != nullptr && llvm::isAllocaPromotable(local) &&
        !unit.named_locals.contains({name, unit.spelling.variable(*local)})) {
      locals.push_back(local);
    }
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(locals, dominators);
}

/// A branch on a constant keeps only the edge that it takes. Nothing else is optimised, since the
/// steps of a path are to follow the source.
void drop_dead_branches(const llvm::DataLayout& target, llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
      if (!instruction.getType()->isIntegerTy() || llvm::isa<llvm::CallBase>(instruction)) continue;
      llvm::Constant* const value = llvm::ConstantFoldInstruction(&instruction, target);
      if (llvm::isa_and_nonnull<llvm::ConstantInt>(value)) instruction.replaceAllUsesWith(value);
    }
    llvm::ConstantFoldTerminator(&block);
  }
}

/// Under -fno-builtin, Clang does not mark the functions that return twice.
bool calls_setjmp(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::StringRef name = call == nullptr ? "" : call->getCalledOperand()->getName();
    return name.ends_with("setjmp") || name == "getcontext";
  });
}

bool is_visible(const llvm::GlobalValue& global) {
  // The lists of constructors and the like have appending linkage.
  return !global.hasLocalLinkage() && !global.hasAppendingLinkage() &&
         !global.hasHiddenVisibility();
}

/// By its own name, by an alias, or in a table such as a plug-in has.
bool is_exported(const llvm::Value& value) {
  const auto* const global = llvm::dyn_cast<llvm::GlobalValue>(&value);
  if (global != nullptr && is_visible(*global)) return true;
  return llvm::any_of(value.users(), [](const llvm::User* user) {
    const auto* const holder = llvm::dyn_cast<llvm::GlobalObject>(user);
    return holder != nullptr ? is_visible(*holder)
                             : llvm::isa<llvm::Constant>(user) && is_exported(*user);
  });
}

class FunctionLowering {
 public:
  FunctionLowering(UnitLowering& unit, llvm::Function& function)
      : unit_(unit), function_(function), name_(source_name(function)) {}

  Procedure run() && {
    procedure_.is_reentered = calls_setjmp(function_);
    procedure_.is_exported = is_exported(function_);
    promote_locals(unit_, function_);
    drop_dead_branches(unit_.target, function_);
    split_branch_edges(function_);
    unit_.spelling.enter(function_);
    statements_.place = procedure_.place = place_of(function_, unit_.texts);

    add_interface();
    const llvm::DominatorTree dominators(function_);
    const auto order = describe_blocks(dominators, procedure_.blocks);
    Assumptions assumptions(dominators, statements_);
    Formulas formulas(procedure_, order);
    CallLowering calls(unit_, statements_, values_, formulas);
    for (std::size_t i = 0; i < order.size(); ++i) {
      Block& block = procedure_.blocks[i];
      if (i > 0) block.first_statement = procedure_.blocks[i - 1].end_statement;
      assumptions.enter(*order[i]);
      for (const llvm::Instruction& instruction : *order[i]) lower(instruction, calls);
      feed_phis(*order[i]);
      formulas.describe_branch(*order[i]);
      block.end_statement = Index(procedure_.statements.size());
    }
    assumptions.finish(values_);
    return std::move(procedure_);
  }

 private:
  void add_interface() {
    procedure_.hidden = function_.hasStructRetAttr() ? 1 : 0;
    for (const llvm::Argument& parameter : function_.args()) {
      const unsigned number = parameter.getArgNo() + 1;
      const std::string name = unit_.spelling.variable(parameter);
      const Var var = statements_.variable(
          fmt::format("parameter {} of {}", name.empty() ? std::to_string(number) : name, name_));
      procedure_.parameters.push_back({var, unit_.texts(name), parameter.getType()->isPointerTy(),
                                       is_void_pointer(function_, number)});
      const std::size_t leaves = leaves_of(unit_.target, parameter.getType()).size();
      values_.set(&parameter,
                  Vars(leaves, parameter.hasByValAttr() ? own_copy(parameter, var) : var));
    }
    procedure_.has_rest = function_.isVarArg();
    if (procedure_.has_rest) {
      procedure_.parameters.push_back({statements_.variable("the ... of " + name_), 0, true});
    }
    if (!function_.getReturnType()->isVoidTy()) {
      procedure_.results = values_.fresh(function_.getReturnType());
    }
    procedure_.gives_untyped = is_void_pointer(function_, 0);
    procedure_.gives_text = returns_text(function_);
  }

  Object describe(const llvm::Value& value, llvm::Type* type) {
    return {Object::Kind::stack, unit_.texts(unit_.spelling.variable(value)),
            type_number(unit_.target, type, unit_.texts), bytes_of(unit_.target, type),
            is_buffer(type)};
  }

  /// LLVM passes a large struct by value as a pointer to the caller's, and leaves the copy unsaid.
  Var own_copy(const llvm::Argument& parameter, Var given) {
    llvm::Type* const type = parameter.getParamByValType();
    const Object object = describe(parameter, type);
    const Var own = statements_.allocate(object);
    statements_.copy_leaves(own, given, object.type, leaves_of(unit_.target, type),
                            "copied to " + unit_.spelling.argument(parameter));
    return own;
  }

  void lower(const llvm::Instruction& instruction, CallLowering& calls) {
    statements_.place = place_of(instruction, statements_.place, unit_.texts);
    if (const auto* const site = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      return calls.lower(*site);
    }
    const auto operand = [&](unsigned i) -> const llvm::Value& {
      return *instruction.getOperand(i);
    };
    switch (instruction.getOpcode()) {
      case llvm::Instruction::Alloca:
        return lower_local(llvm::cast<llvm::AllocaInst>(instruction));
      case llvm::Instruction::Load:
        values_.subscripts.number_of(instruction);  // before a store changes what is there
        return values_.set(&instruction, memory_.load(instruction, operand(0)));
      case llvm::Instruction::Store:
        values_.subscripts.note_store(operand(1));
        return memory_.store(instruction, operand(1), operand(0), /*is_certain=*/true);
      case llvm::Instruction::AtomicRMW:
      case llvm::Instruction::AtomicCmpXchg:
        values_.set(&instruction, memory_.load(instruction, operand(0)));
        return memory_.store(instruction, operand(0), operand(instruction.getNumOperands() - 1),
                             /*is_certain=*/false);
      case llvm::Instruction::VAArg:
        return lower_next_argument(instruction);
      case llvm::Instruction::Ret:
        if (instruction.getNumOperands() > 0) lower_return(values_.of(&operand(0)));
        return;
      default:
        if (!instruction.getType()->isVoidTy()) values_.of(&instruction);
    }
  }

  void lower_local(const llvm::AllocaInst& local) {
    Object object = describe(local, local.getAllocatedType());
    if (local.isArrayAllocation()) {
      object.bytes = 0;  // its length is known only when it runs
      statements_.add({.op = Statement::Op::length, .from = values_.one(local.getArraySize())});
    }
    values_.set(&local, {statements_.allocate(object)});
  }

  void lower_next_argument(const llvm::Instruction& next) {
    const Var area = statements_.load(values_.one(next.getOperand(0)), Content::pointer, 0);
    const Vars vars = values_.fresh(next.getType());
    for (const Var var : vars) statements_.assign(var, statements_.load(area, Content::pointer, 0));
    values_.set(&next, vars);
  }

  void lower_return(const Vars& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      Variable& result = procedure_.variables[procedure_.results[i]];
      result.place = statements_.place;
      result.label = unit_.texts("returned by " + name_);
      statements_.assign(procedure_.results[i], values[i]);
    }
  }

  void feed_phis(const llvm::BasicBlock& block) {
    for (const llvm::BasicBlock* const successor : llvm::successors(&block)) {
      for (const llvm::PHINode& phi : successor->phis()) {
        const Vars from = values_.of(phi.getIncomingValueForBlock(&block)), to = values_.of(&phi);
        for (std::size_t i = 0; i < to.size(); ++i) statements_.assign(to[i], from[i]);
      }
    }
  }

  UnitLowering& unit_;
  llvm::Function& function_;
  std::string name_;
  Procedure procedure_;
  StatementWriter statements_{unit_.texts, procedure_};
  Values values_{unit_, statements_};
  MemoryLowering memory_{unit_, statements_, values_};
};

}  // namespace

Procedure lower_body(UnitLowering& unit, llvm::Function& function) {
  return FunctionLowering(unit, function).run();
}

}  // namespace sluice::frontend
