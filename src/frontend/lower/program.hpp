// A program as the analysis sees it: the few kinds of statement that move data or pointers, and no
// LLVM.
//
// Data that a rule follows is in variables and in memory. A pointer variable that holds such data
// stands for all that is behind it, as the result of getenv does: what is loaded through it holds
// the data too.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/lower/layout.hpp"
#include "frontend/value_flow.hpp"

namespace sluice::frontend {

/// Numbers strings, from 0 for the empty one.
class Texts {
 public:
  Texts() { (*this)(""); }
  Index operator()(const std::string& text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, Index(all_.size()));
    if (is_new) all_.push_back(text);
    return entry->second;
  }
  const std::string& operator[](Index number) const { return all_[number]; }
  std::vector<std::string> take() && { return std::move(all_); }

 private:
  std::unordered_map<std::string, Index> numbers_;
  std::vector<std::string> all_;
};

/// Indexes a procedure's variables. A constant, which has no data and no target, is `no_var`.
using Var = Index;
inline constexpr Var no_var = no_index;

struct Variable {
  Place place;
  Index label;
  Var carrier;  ///< whose data it has: itself, or the pointer that it is an offset from
};

/// Something that a pointer can point to.
struct Object {
  enum class Kind { global, stack, heap, function };
  Kind kind;
  Index layout = no_index;  ///< none for heap memory, which takes the types that it is used with
  bool is_many = false;     ///< stands for several pieces of memory at once
  std::string name{};
  std::vector<std::string> fields{};  ///< by leaf, as in ".inner.field"; may be empty
  Index procedure = no_index;         ///< of a function
};

struct Statement {
  enum class Op : std::uint8_t {
    flow,        ///< `to` gets the data of `from`
    point,       ///< `to` gets the targets of `from`
    global,      ///< `to` points to the program's object `what`
    allocate,    ///< `to` points to the procedure's object `what`
    field,       ///< `to` is `from`, as a struct of layout `what`, plus `bytes`
    shift,       ///< `to` is `from`, moved within an array
    widen,       ///< `to` is `from`, as the bytes of a struct that starts with a buffer
    load,        ///< `to` gets the `access` that is behind `from`
    store,       ///< the `access` behind `to` gets `from`, and keeps what it had
    erase,       ///< the `access` behind `to` loses what it had, if it is certain what that is
    copy_bytes,  ///< notes a copy to behind `to` from behind `from`, of no known type
    call,        ///< the procedure's call `what`
    source,      ///< `to` gets the data of the program's mark `what`
    sink,        ///< that mark gets the data of `from`
    clean,       ///< `to` is clean for the rule `what`
    clean_text,  ///< and so is the text behind it, from here on
  };
  enum class Access : std::uint8_t { number, pointer, text };

  Op op;
  Var to = no_var, from = no_var;
  Index what = 0;
  Access access = Access::number;
  std::uint64_t bytes = 0;  ///< in an access of text, 0 is the whole of a string
  Place place{};
  Index label = 0;  ///< of a statement that changes memory; the memory's name follows it
};

inline Statement::Access access_of(const Leaf& leaf) {
  if (leaf.is_pointer) return Statement::Access::pointer;
  return leaf.is_buffer ? Statement::Access::text : Statement::Access::number;
}

struct Call {
  Index callee = no_index;  ///< a procedure, unless the call is through `pointer`
  Var pointer = no_var;
  std::vector<Var> arguments, results;
  std::vector<bool> pointer_arguments;  ///< which of them are pointers
};

/// Blocks are in a preorder of the dominator tree.
struct Block {
  Index first_statement = 0, end_statement = 0;
  Index depth = 0;  ///< in that tree
  std::vector<Index> successors;
  std::vector<Index> frontier;  ///< where its dominance ends
  bool is_in_loop = false, returns = false;
};

struct Procedure {
  std::span<const Statement> statements_of(const Block& block) const {
    return {statements.data() + block.first_statement, statements.data() + block.end_statement};
  }

  std::string name;
  Place place;
  /// Stands for a function that is called through a pointer and has a behaviour or rules. It has no
  /// places, and takes that of each call.
  bool is_stub = false;
  bool has_pointers = false;  ///< among its parameters and results

  std::vector<Variable> variables;
  std::vector<Var> parameters, results;
  std::vector<bool> pointer_parameters;  ///< which of them are pointers
  Var rest = no_var;                     ///< all the arguments for `...`
  std::vector<Statement> statements;
  std::vector<Block> blocks;
  std::vector<Call> calls;
  std::vector<Object> objects;
  /// Statements that give the parameters targets, if the procedure is called from outside the
  /// program.
  std::vector<Statement> outside;
};

/// A source or a sink.
struct Mark {
  Index rule, label;
};

struct Program {
  explicit Program(const llvm::DataLayout& target) : layouts(target) {}

  TypeLayouts layouts;
  Texts texts;
  std::vector<Object> globals;
  std::vector<Procedure> procedures;  ///< the first holds the globals' initialisers
  std::vector<Mark> marks;
};

/// Fills in what `flow` says about patterns, unknown calls and functions.
Program lower(llvm::Module& module, const RuleSet& rules, ValueFlow& flow);

}  // namespace sluice::frontend
