#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/lower/call_effects.hpp"
#include "frontend/lower/module_lowering.hpp"
#include "frontend/lower/statement_writer.hpp"

namespace llvm {
class DIVariable;
class GEPOperator;
class GlobalObject;
class Operator;
class Type;
}  // namespace llvm

namespace sluice::frontend {

/// One variable for each leaf of a value's type.
using Vars = std::vector<Var>;

/// The variables of one function's values. Those that only compute, such as casts, addresses of
/// fields and arithmetic, are lowered here on first use, and share a variable where they can.
class Values {
 public:
  Values(ModuleLowering& module, StatementWriter& statements)
      : module_(module), statements_(statements) {}

  /// As it was made, before any cleaning.
  const Vars& defined(const llvm::Value* value);
  Vars of(const llvm::Value* value);
  /// Of a value that is no struct.
  Var one(const llvm::Value* value) { return of(value).front(); }
  /// As one(), but a cast from a pointer to a struct is the address of its first field.
  Var address(const llvm::Value* pointer);
  /// Whether this leaf of the value at `address` may really be a pointer. Clang moves
  /// atomic pointers as integers, and passes unions that way.
  bool may_hide_pointer(const llvm::Value* address, const Leaf& number);
  Actual actual(const llvm::Value* value);
  Actual actual(Var var, llvm::Type* type);

  void set(const llvm::Value* value, Vars vars) { known_[value] = std::move(vars); }
  Vars fresh(llvm::Type* type, const std::string& label = "");
  /// Makes the pointer hold the data of the rules that name `variable` of `function` as a source.
  void mark_variable(Var pointer, const std::string& function, const std::string& variable);

 private:
  Vars compute(const llvm::Value* value);
  Vars compute_operator(const llvm::Operator& operation);
  Var global(const llvm::GlobalObject& object);
  Var element(const llvm::GEPOperator& address);
  Var cast(const llvm::Operator& operation);
  Var mix(const llvm::Operator& operation, unsigned first_operand);
  std::size_t first_leaf(llvm::Type* whole, const std::vector<unsigned>& path);
  std::size_t leaves(llvm::Type* type);

  ModuleLowering& module_;
  StatementWriter& statements_;
  std::unordered_map<const llvm::Value*, Vars> known_;
};

}  // namespace sluice::frontend
