#include "frontend/lower/function_lowering.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "frontend/lower/blocks.hpp"
#include "frontend/lower/call_lowering.hpp"
#include "frontend/lower/debug_info.hpp"

namespace sluice::frontend {
namespace {

using Access = Statement::Access;

class FunctionLowering {
 public:
  FunctionLowering(ModuleLowering& module, const llvm::Function& function)
      : module_(module), function_(function) {
    procedure_.name = source_name(function);
  }

  Procedure body(llvm::Function& function) && {
    llvm::DominatorTree dominators(function);
    promote_locals(function, dominators);
    variables_ = find_variables(function);
    statements_.place = procedure_.place = place_of(function, module_.program.texts);
    const auto order = describe_blocks(dominators, procedure_.blocks);
    add_interface();
    mark_parameters();
    for (const llvm::Argument& parameter : function.args()) {
      if (parameter.hasByValAttr()) copy_struct(parameter);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
      Block& block = procedure_.blocks[i];
      if (i > 0) block.first_statement = procedure_.blocks[i - 1].end_statement;
      statements_.enter_block(block.depth);
      for (const llvm::Instruction& instruction : *order[i]) lower(instruction);
      feed_phis(*order[i]);
      block.end_statement = Index(procedure_.statements.size());
    }
    return std::move(procedure_);
  }

  Procedure stub() && {
    procedure_.is_stub = true;
    add_interface();
    std::vector<Actual> arguments;
    for (const llvm::Argument& parameter : function_.args())
      arguments.push_back(values_.actual(&parameter));
    if (procedure_.rest != no_var) arguments.push_back({procedure_.rest, true});
    const Vars results =
        calls_.call(function_, procedure_.name, arguments, function_.getReturnType());
    for (std::size_t i = 0; i < results.size(); ++i) {
      statements_.copy(procedure_.results[i], statements_.current(results[i]));
    }
    for (Variable& variable : procedure_.variables) variable.label = 0;
    Block& block = procedure_.blocks.emplace_back();
    block.end_statement = Index(procedure_.statements.size());
    block.returns = true;
    return std::move(procedure_);
  }

 private:
  TypeLayouts& layouts() const { return module_.program.layouts; }

  const llvm::DIVariable* variable_of(const llvm::Value& value) const {
    const auto found = variables_.find(&value);
    return found == variables_.end() ? nullptr : found->second;
  }
  std::string name_of(const llvm::Value& value) const {
    const llvm::DIVariable* const variable = variable_of(value);
    return variable == nullptr ? "" : variable->getName().str();
  }

  void promote_locals(llvm::Function& function, llvm::DominatorTree& dominators) {
    variables_ = find_variables(function);
    const std::vector<RulePattern>& sources = module_.patterns.of(procedure_.name).variables;
    std::vector<llvm::AllocaInst*> locals;
    for (llvm::Instruction& instruction : function.getEntryBlock()) {
      auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (local == nullptr || !llvm::isAllocaPromotable(local)) continue;
      const auto names_it = [&](RulePattern it) { return it.pattern->variable == name_of(*local); };
      if (std::none_of(sources.begin(), sources.end(), names_it)) locals.push_back(local);
    }
    llvm::PromoteMemToReg(locals, dominators);
  }

  void add_interface() {
    for (const llvm::Argument& parameter : function_.args()) {
      std::string name = name_of(parameter);
      if (name.empty()) name = std::to_string(parameter.getArgNo() + 1);
      const Var var =
          statements_.variable(fmt::format("parameter {} of {}", name, procedure_.name));
      procedure_.parameters.push_back(var);
      procedure_.pointer_parameters.push_back(parameter.getType()->isPointerTy());
      values_.set(&parameter,
                  Vars(layouts()[layouts().of(parameter.getType())].leaves.size(), var));
      if (parameter.getType()->isPointerTy()) add_outside_target(values_.actual(&parameter), name);
    }
    if (function_.isVarArg())
      procedure_.rest = statements_.variable("the ... of " + procedure_.name);
    if (!function_.getReturnType()->isVoidTy()) {
      procedure_.results = values_.fresh(function_.getReturnType());
    }
    const auto& results = layouts()[layouts().of(function_.getReturnType())].leaves;
    procedure_.has_pointers |=
        function_.isVarArg() || llvm::any_of(results, std::mem_fn(&Leaf::is_pointer));
  }

  /// The entries of a library take the same struct when they take the same type.
  void add_outside_target(const Actual& parameter, const std::string& name) {
    procedure_.has_pointers = true;
    if (parameter.pointee != no_index && layouts()[parameter.pointee].is_struct) {
      const Index object = module_.shared_object("a caller's struct", parameter.pointee);
      procedure_.outside.push_back({Statement::Op::global, parameter.var, no_var, object});
    } else {
      procedure_.outside.push_back(
          {Statement::Op::allocate, parameter.var, no_var, Index(procedure_.objects.size())});
      procedure_.objects.push_back({Object::Kind::heap, TypeLayouts::text, false, "*" + name});
    }
  }

  void mark_parameters() {
    const std::size_t hidden = function_.hasStructRetAttr() ? 1 : 0;
    for (const RulePattern& source : module_.patterns.of(procedure_.name).parameters) {
      const std::size_t index = hidden + source.pattern->operand.index;
      if (index >= procedure_.parameters.size()) continue;
      const Var parameter = procedure_.parameters[index];
      std::string what = name_of(*function_.getArg(unsigned(index)));
      if (what.empty()) what = "the caller";
      statements_.flow(
          parameter, statements_.source(source.rule, module_.patterns.source_label(source, what)));
    }
  }

  /// LLVM passes a large struct by value as a pointer to the caller's, and leaves the copy unsaid.
  void copy_struct(const llvm::Argument& parameter) {
    const Actual given = values_.actual(&parameter);
    Actual own = given;
    own.var = statements_.allocate(describe_object(
        Object::Kind::stack, parameter, variable_of(parameter), given.pointee, layouts()));
    CallEffects(statements_, module_.patterns, {}).copy(own, given, std::nullopt);
    values_.set(&parameter, {own.var});
  }

  void lower(const llvm::Instruction& instruction) {
    if (llvm::isa<llvm::DbgInfoIntrinsic>(instruction)) return;
    statements_.place = place_of(instruction, statements_.place, module_.program.texts);
    if (const auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      return lower_local(*local);
    if (const auto* const site = llvm::dyn_cast<llvm::CallBase>(&instruction))
      return calls_.lower(*site);
    const auto operand = [&](unsigned i) { return instruction.getOperand(i); };
    switch (instruction.getOpcode()) {
      case llvm::Instruction::Load:
        return values_.set(&instruction, load(operand(0), instruction));
      case llvm::Instruction::Store:
        return store(operand(1), operand(0));
      case llvm::Instruction::AtomicRMW:
      case llvm::Instruction::AtomicCmpXchg:
        values_.set(&instruction, load(operand(0), instruction));
        return store(operand(0), operand(instruction.getNumOperands() - 1), /*is_certain=*/false);
      case llvm::Instruction::VAArg:
        return values_.set(
            &instruction,
            load(statements_.load(values_.address(operand(0)), Access::pointer, 0), instruction));
      case llvm::Instruction::Ret:
        if (instruction.getNumOperands() > 0) lower_return(values_.of(operand(0)));
        return;
      default:
        if (!instruction.getType()->isVoidTy()) values_.of(&instruction);
    }
  }

  void lower_local(const llvm::AllocaInst& local) {
    Object object = describe_object(Object::Kind::stack, local, variable_of(local),
                                    layouts().of(local.getAllocatedType()), layouts());
    if (local.isArrayAllocation()) {  // of a length that is known only when it runs
      const bool is_text = values_.actual(no_var, local.getType()).pointee == no_index;
      object.is_many = !is_text;
      if (is_text) object.layout = no_index;
    }
    const Var pointer = statements_.allocate(std::move(object));
    values_.mark_variable(pointer, procedure_.name, name_of(local));
    values_.set(&local, {pointer});
  }

  Vars load(Var pointer, const llvm::Value& value) {
    const std::string name = name_of(value);
    const Index layout = layouts().of(value.getType());
    Vars vars;
    for (const Leaf& leaf : layouts()[layout].leaves) {
      vars.push_back(statements_.load(statements_.field(pointer, layout, leaf.offset),
                                      access_of(leaf), leaf.size,
                                      name.empty() ? "loaded" : "loaded into " + name));
    }
    return vars;
  }

  Vars load(const llvm::Value* address, const llvm::Value& value) {
    const Var pointer = values_.address(address);
    Vars vars = load(pointer, value);
    const Index layout = layouts().of(value.getType());
    for (std::size_t i = 0; i < vars.size(); ++i) {
      const Leaf& leaf = layouts()[layout].leaves[i];
      if (!values_.may_hide_pointer(address, leaf)) continue;
      statements_.copy(vars[i], statements_.load(statements_.field(pointer, layout, leaf.offset),
                                                 Access::pointer, leaf.size));
    }
    return vars;
  }

  void store(const llvm::Value* address, const llvm::Value* value, bool is_certain = true) {
    const Var pointer = values_.address(address);
    const auto* const number = llvm::dyn_cast<llvm::ConstantInt>(value);
    if (number != nullptr && number->isZero() && number->getBitWidth() == 8) {
      statements_.erase(pointer, Access::text, 0);  // a NUL at its start empties a string
    }
    const Index layout = layouts().of(value->getType());
    const Vars vars = values_.of(value);
    for (std::size_t i = 0; i < vars.size(); ++i) {
      const Leaf& leaf = layouts()[layout].leaves[i];
      const Var target = statements_.field(pointer, layout, leaf.offset);
      if (is_certain) statements_.erase(target, access_of(leaf), leaf.size);
      statements_.store(target, vars[i], access_of(leaf), leaf.size, "stored in");
      if (values_.may_hide_pointer(address, leaf))
        statements_.store(target, vars[i], Access::pointer, leaf.size, "stored in");
    }
  }

  void lower_return(const Vars& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      Variable& result = procedure_.variables[procedure_.results[i]];
      result.place = statements_.place;
      result.label = module_.program.texts("returned by " + procedure_.name);
      statements_.copy(procedure_.results[i], values[i]);
    }
  }

  void feed_phis(const llvm::BasicBlock& block) {
    for (const llvm::BasicBlock* const successor : llvm::successors(&block)) {
      for (const llvm::PHINode& phi : successor->phis()) {
        const Vars from = values_.of(phi.getIncomingValueForBlock(&block));
        const Vars& to = values_.defined(&phi);
        for (std::size_t i = 0; i < to.size(); ++i) statements_.copy(to[i], from[i]);
      }
    }
  }

  ModuleLowering& module_;
  const llvm::Function& function_;
  Procedure procedure_;
  StatementWriter statements_{module_.program, procedure_};
  Values values_{module_, statements_};
  CallLowering calls_{module_, statements_, values_};
  std::unordered_map<const llvm::Value*, const llvm::DIVariable*> variables_;
};

}  // namespace

Procedure lower_body(ModuleLowering& module, llvm::Function& function) {
  return FunctionLowering(module, function).body(function);
}

Procedure lower_stub(ModuleLowering& module, const llvm::Function& function) {
  return FunctionLowering(module, function).stub();
}

}  // namespace sluice::frontend
