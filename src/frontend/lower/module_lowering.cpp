#include "frontend/lower/module_lowering.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "frontend/lower/debug_info.hpp"
#include "frontend/lower/function_lowering.hpp"
#include "frontend/lower/values.hpp"

namespace sluice::frontend {
namespace {

/// Clang gives an array that is only partly initialised a struct type, which its users ignore.
bool is_makeshift_array(llvm::Type* type) {
  const auto* const fields = llvm::dyn_cast<llvm::StructType>(type);
  return fields != nullptr && fields->isLiteral() && fields->isPacked();
}

/// Whether such an array is the whole of `type`, or a part that starts with more than a number.
bool has_makeshift_type(llvm::Type* type) {
  if (!type->isAggregateType()) return false;
  return is_makeshift_array(type) || llvm::any_of(type->subtypes(), [](llvm::Type* part) {
           const bool is_of_numbers = is_makeshift_array(part) &&
                                      part->getNumContainedTypes() > 0 &&
                                      part->getContainedType(0)->isIntegerTy();
           return !is_of_numbers && has_makeshift_type(part);
         });
}

/// Stores the pointers within `value`, which is `offset` bytes into an object of `layout`.
void initialise(ModuleLowering& module, StatementWriter& statements, Values& values, Var object,
                Index layout, std::uint64_t offset, const llvm::Constant& value) {
  if (!llvm::isa<llvm::ConstantAggregate>(value)) {
    const Var pointer = value.getType()->isPointerTy() ? values.one(&value) : no_var;
    if (pointer == no_var) return;
    return statements.store(statements.field(object, layout, offset), pointer,
                            Statement::Access::pointer, 0, "");
  }
  auto* const fields = llvm::dyn_cast<llvm::StructType>(value.getType());
  for (unsigned i = 0; i < value.getNumOperands(); ++i) {
    const std::uint64_t inner =
        fields == nullptr ? 0 : module.target.getStructLayout(fields)->getElementOffset(i);
    initialise(module, statements, values, object, layout, offset + inner,
               *value.getAggregateElement(i));
  }
}

Procedure lower_initialisers(ModuleLowering& lowering, const llvm::Module& module) {
  Procedure procedure;
  StatementWriter statements(lowering.program, procedure);
  Values values(lowering, statements);
  for (const llvm::GlobalVariable& global : module.globals()) {
    if (!global.hasInitializer() || lowering.object_of(global) == no_index) continue;
    llvm::Type* type = global.getValueType();
    while (type->isArrayTy()) type = type->getArrayElementType();
    const Var object = statements.address_of_global(lowering.object_of(global));
    initialise(lowering, statements, values, object,
               has_makeshift_type(type) ? TypeLayouts::text : lowering.program.layouts.of(type), 0,
               *global.getInitializer());
  }
  procedure.blocks.emplace_back().end_statement = Index(procedure.statements.size());
  return procedure;
}

}  // namespace

Index ModuleLowering::object_of(const llvm::GlobalObject& global) {
  const auto [entry, is_new] = objects.try_emplace(&global, no_index);
  if (!is_new) return entry->second;

  if (const auto* const function = llvm::dyn_cast<llvm::Function>(&global)) {
    const std::string name = source_name(*function);
    Object& object = program.globals.emplace_back(Object{Object::Kind::function});
    if (function->isDeclaration() || patterns.behaviour(name, true) != nullptr ||
        patterns.of(name).apply_to_calls()) {
      object.procedure = Index(1 + bodies.size() + stubs.size());
      stubs.push_back(function);
    } else {
      object.procedure = bodies.at(function);
    }
  } else {
    const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    if (variable == nullptr) return no_index;
    llvm::Type* const type = variable->getValueType();
    const Index layout = program.layouts.of(type);
    const bool has_pointers =
        llvm::any_of(program.layouts[layout].leaves, std::mem_fn(&Leaf::is_pointer));
    if (variable->isConstant() && !has_pointers) return no_index;
    const bool is_makeshift = has_makeshift_type(type);
    program.globals.push_back(
        describe_object(Object::Kind::global, *variable, find_variable(*variable),
                        is_makeshift ? TypeLayouts::text : layout, program.layouts));
    program.globals.back().is_many = is_makeshift && has_pointers;
  }
  return entry->second = Index(program.globals.size() - 1);
}

Index ModuleLowering::shared_object(const std::string& name, Index layout) {
  const auto [entry, is_new] =
      shared_objects.try_emplace({name, layout}, Index(program.globals.size()));
  if (is_new) program.globals.push_back({Object::Kind::global, layout, true, name});
  return entry->second;
}

Program lower(llvm::Module& module, const RuleSet& rules, ValueFlow& flow) {
  Program program(module.getDataLayout());
  ModuleLowering lowering{module.getDataLayout(), program, flow, Patterns(rules, flow.matched)};
  for (const llvm::Function& function : module) {
    if (!function.isDeclaration()) lowering.bodies.emplace(&function, 1 + lowering.bodies.size());
  }
  flow.functions = lowering.bodies.size();

  program.procedures.push_back(lower_initialisers(lowering, module));
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) program.procedures.push_back(lower_body(lowering, function));
  }
  for (const llvm::Function* const function : lowering.stubs) {
    program.procedures.push_back(lower_stub(lowering, *function));
  }
  return program;
}

}  // namespace sluice::frontend
