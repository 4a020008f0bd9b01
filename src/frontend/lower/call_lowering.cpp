#include "frontend/lower/call_lowering.hpp"

#include <utility>

#include <llvm/IR/IntrinsicInst.h>

#include "frontend/lower/debug_info.hpp"

namespace sluice::frontend {

using Access = Statement::Access;

void CallLowering::lower(const llvm::CallBase& site) {
  std::vector<Actual> arguments;
  for (const llvm::Value* const argument : site.args())
    arguments.push_back(values_.actual(argument));
  const auto* const callee =
      llvm::dyn_cast<llvm::Function>(site.getCalledOperand()->stripPointerCastsAndAliases());
  Vars results;
  if (callee == nullptr) {
    results = values_.fresh(site.getType(), "result of a call through a pointer");
    statements_.call(no_index, values_.one(site.getCalledOperand()), arguments, results);
  } else if (callee->isIntrinsic()) {
    results = call_intrinsic(*callee, arguments, site.getType());
  } else {
    results = call(*callee, source_name(*callee), arguments, site.getType());
  }
  if (!site.getType()->isVoidTy()) values_.set(&site, std::move(results));
}

Vars CallLowering::call_intrinsic(const llvm::Function& callee,
                                  const std::vector<Actual>& arguments, llvm::Type* type) {
  switch (callee.getIntrinsicID()) {
    case llvm::Intrinsic::memcpy:
    case llvm::Intrinsic::memcpy_inline:
    case llvm::Intrinsic::vacopy:
      return call(callee, "memcpy", arguments, type);
    case llvm::Intrinsic::memmove:
      return call(callee, "memmove", arguments, type);
    case llvm::Intrinsic::memset:
      return call(callee, "memset", arguments, type);
    case llvm::Intrinsic::vastart:
      start_varargs(arguments.front());
      return {};
    case llvm::Intrinsic::load_relative:  // an entry in a table of constants
      return {no_var};
    default:
      if (type->isVoidTy()) return {};
      Vars results = values_.fresh(type);
      for (const Actual& argument : arguments) statements_.copy(results.front(), argument.var);
      return results;
  }
}

/// However the target's va_arg goes through the list, it then finds all the arguments.
void CallLowering::start_varargs(const Actual& list) {
  const Var area =
      statements_.allocate({Object::Kind::stack, TypeLayouts::text, true, "a va_list"});
  for (const Access access : {Access::number, Access::pointer}) {
    statements_.store(area, statements_.procedure.rest, access, 1, "stored in");
  }
  if (list.pointee == no_index) return;
  for (const Leaf& leaf : module_.program.layouts[list.pointee].leaves) {
    if (!leaf.is_pointer) continue;
    statements_.store(statements_.field(list.var, list.pointee, leaf.offset), area, Access::pointer,
                      leaf.size, "");
  }
}

Vars CallLowering::call(const llvm::Function& callee, const std::string& name,
                        const std::vector<Actual>& arguments, llvm::Type* type) {
  Vars results = type->isVoidTy() ? Vars() : values_.fresh(type, "result of " + name);
  // Rules count arguments as the source does, without the one that takes a returned struct.
  CallSite site{name,
                {arguments.begin() + (callee.hasStructRetAttr() && !arguments.empty() ? 1 : 0),
                 arguments.end()},
                values_.actual(results.empty() ? no_var : results.front(), type)};
  const Behaviour* const behaviour = module_.patterns.behaviour(name, !callee.isDeclaration());
  if (behaviour != nullptr && llvm::any_of(behaviour->pointers, [](const Transfer& it) {
        return it.from.kind == Operand::Kind::kept || it.to.kind == Operand::Kind::kept;
      })) {
    site.kept = module_.shared_object("what " + name + " keeps", TypeLayouts::text);
  }

  site.has_body = !callee.isDeclaration();
  CallEffects effects(statements_, module_.patterns, std::move(site));
  effects.before();
  if (behaviour != nullptr) {
    effects.behave(*behaviour);
  } else if (!callee.isDeclaration()) {
    statements_.call(module_.bodies.at(&callee), no_var, arguments, results);
  } else {
    effects.return_new_memory();
    if (!module_.patterns.of(name, /*has_body=*/false).apply_to_calls())
      ++module_.flow.unknown_calls[name];
  }
  effects.after();
  return results;
}

}  // namespace sluice::frontend
