#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontend/lower/program.hpp"

namespace sluice::frontend {

/// An argument or a result, with what its type and the casts before it tell.
struct Actual {
  Var var = no_var;
  bool is_pointer = false;
  Index pointee = no_index;  ///< the layout of an element behind it; none for char and void
  std::optional<std::uint64_t> constant{};
};

/// Adds variables and statements to a procedure. Every function takes `no_var`, and leaves out a
/// statement that could then do nothing.
class StatementWriter {
 public:
  StatementWriter(Program& whole, Procedure& written) : program(whole), procedure(written) {}

  /// Forgets the cleaning done in blocks that do not dominate one of this depth.
  void enter_block(Index depth);

  /// A label of "" keeps it out of reports.
  Var variable(const std::string& label = "");
  void add(Statement statement);

  void flow(Var to, Var from);
  void point(Var to, Var from);
  void copy(Var to, Var from);

  Var address_of_global(Index object);
  Var allocate(Object object);
  Var field(Var pointer, Index layout, std::uint64_t offset);
  Var shift(Var pointer);
  Var widen(Var pointer);

  Var load(Var pointer, Statement::Access access, std::uint64_t bytes,
           const std::string& label = "");
  void store(Var pointer, Var value, Statement::Access access, std::uint64_t bytes,
             const std::string& label);
  void erase(Var pointer, Statement::Access access, std::uint64_t bytes);
  /// As memcpy does for a value of `layout`. `size` is set if the bytes that it copies are known.
  void copy_fields(Var to, Var from, Index layout, std::optional<std::uint64_t> size);

  /// Of `callee`, or if that is none, through `pointer`.
  void call(Index callee, Var pointer, const std::vector<Actual>& arguments,
            std::vector<Var> results);

  /// A variable with the data of a new source.
  Var source(Index rule, const std::string& label);
  /// Gives the data of `values` to a new sink.
  void sink(Index rule, const std::string& label, const std::vector<Var>& values);
  /// From here on, `value` and the pointers derived from it are clean for the rule.
  void clean(Index rule, Var value, const std::string& label);
  /// What stands for `value` here, after any cleaning.
  Var current(Var value);

  Program& program;
  Procedure& procedure;
  Place place{};

 private:
  struct Cleaning {
    Index depth;
    Var before, after;
  };
  Var derive(Statement statement);
  Index add_mark(Index rule, const std::string& label);

  Index depth_ = 0;
  std::vector<Cleaning> cleanings_;
};

}  // namespace sluice::frontend
