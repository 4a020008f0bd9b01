// Names and places as the source has them.
#pragma once

#include <string>
#include <unordered_map>

#include "frontend/code/place.hpp"

namespace llvm {
class DICompositeType;
class DIDerivedType;
class DIType;
class DIVariable;
class Function;
class GlobalVariable;
class Instruction;
class Module;
class StructType;
class Type;
class Value;
}  // namespace llvm

namespace sluice::frontend {

std::string source_name(const llvm::Function& function);
Place place_of(const llvm::Function& function, Texts& texts);
/// `before`, if the instruction has no place.
Place place_of(const llvm::Instruction& instruction, const Place& before, Texts& texts);

/// The file that declares it, or 0.
Index file_of(const llvm::GlobalVariable& global, Texts& texts);

/// Whether the source declares a parameter, counted from 1, or else the result, as `void*`.
bool is_void_pointer(const llvm::Function& function, unsigned parameter);
/// Whether it is declared to return a pointer to characters or other numbers.
bool returns_text(const llvm::Function& function);

/// Spells values as expressions of C.
class Spelling {
 public:
  explicit Spelling(const llvm::Module& module);

  /// Learns the names of a function's locals. What it has learned of another is forgotten.
  void enter(const llvm::Function& function);

  /// Of the variable that holds the value, or whose address it is; "" if there is none.
  std::string variable(const llvm::Value& value) const;
  std::string field(llvm::StructType* type, unsigned member) const;
  /// Such as "r->uri.path" for what an address points to; "memory" if that cannot be said.
  std::string memory_at(const llvm::Value& address) const;
  /// The same for an argument, where a pointer stands for what is behind it.
  std::string argument(const llvm::Value& value) const;

 private:
  /// Pairs a struct with its declaration, and so the structs within it, which may have no name.
  void learn_struct(llvm::Type* type, const llvm::DIType* declared);
  const llvm::DIDerivedType* member_of(llvm::StructType* type, unsigned member) const;
  std::string spell_value(const llvm::Value& value, int depth) const;
  std::string spell_memory(const llvm::Value& address, int depth) const;

  const llvm::Module& module_;
  std::unordered_map<const llvm::Type*, const llvm::DICompositeType*> structs_;
  std::unordered_map<const llvm::Value*, const llvm::DIVariable*> locals_;
};

}  // namespace sluice::frontend
