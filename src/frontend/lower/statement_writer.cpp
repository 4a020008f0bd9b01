#include "frontend/lower/statement_writer.hpp"

namespace sluice::frontend {

using Op = Statement::Op;

void StatementWriter::enter_block(Index depth) {
  depth_ = depth;
  while (!cleanings_.empty() && cleanings_.back().depth >= depth) cleanings_.pop_back();
}

Var StatementWriter::variable(const std::string& label) {
  const Var var = checked_index(procedure.variables.size(), "variables");
  procedure.variables.push_back({place, program.texts(label), var});
  return var;
}

void StatementWriter::add(Statement statement) {
  statement.place = place;
  procedure.statements.push_back(statement);
}

void StatementWriter::flow(Var to, Var from) {
  if (to != no_var && from != no_var) add({Op::flow, to, from});
}

void StatementWriter::point(Var to, Var from) {
  if (to != no_var && from != no_var) add({Op::point, to, from});
}

void StatementWriter::copy(Var to, Var from) {
  flow(to, from);
  point(to, from);
}

Var StatementWriter::address_of_global(Index object) {
  const Var pointer = variable();
  add({Op::global, pointer, no_var, object});
  return pointer;
}

Var StatementWriter::allocate(Object object) {
  const Var pointer = variable();
  add({Op::allocate, pointer, no_var, Index(procedure.objects.size())});
  procedure.objects.push_back(std::move(object));
  return pointer;
}

/// A pointer with other targets than `statement.from`, but the same data.
Var StatementWriter::derive(Statement statement) {
  if (statement.from == no_var) return no_var;
  statement.to = variable();
  procedure.variables[statement.to].carrier = procedure.variables[statement.from].carrier;
  add(statement);
  return statement.to;
}

Var StatementWriter::field(Var pointer, Index layout, std::uint64_t offset) {
  if (!program.layouts[layout].is_struct) return pointer;
  return derive({.op = Op::field, .from = pointer, .what = layout, .bytes = offset});
}

Var StatementWriter::shift(Var pointer) { return derive({.op = Op::shift, .from = pointer}); }

Var StatementWriter::widen(Var pointer) { return derive({.op = Op::widen, .from = pointer}); }

Var StatementWriter::load(Var pointer, Statement::Access access, std::uint64_t bytes,
                          const std::string& label) {
  if (pointer == no_var) return no_var;
  const Var value = variable(label);
  add({Op::load, value, pointer, 0, access, bytes});
  flow(value, pointer);
  return value;
}

void StatementWriter::store(Var pointer, Var value, Statement::Access access, std::uint64_t bytes,
                            const std::string& label) {
  if (pointer == no_var || value == no_var) return;
  add({Op::store, pointer, value, 0, access, bytes, place, program.texts(label)});
}

void StatementWriter::erase(Var pointer, Statement::Access access, std::uint64_t bytes) {
  if (pointer != no_var) add({Op::erase, pointer, no_var, 0, access, bytes});
}

void StatementWriter::copy_fields(Var to, Var from, Index layout,
                                  std::optional<std::uint64_t> size) {
  for (const Leaf& leaf : program.layouts[layout].leaves) {
    if (size && *size <= leaf.offset) break;
    const Var origin = field(from, layout, leaf.offset), target = field(to, layout, leaf.offset);
    const Var value = load(origin, access_of(leaf), leaf.size);
    // A union has the type of only one of its members.
    const Statement::Access other =
        leaf.is_pointer ? Statement::Access::number : Statement::Access::pointer;
    const Var other_value = leaf.is_in_union ? load(origin, other, leaf.size) : no_var;
    if (size && *size >= leaf.offset + leaf.size) erase(target, access_of(leaf), leaf.size);
    store(target, value, access_of(leaf), leaf.size, "copied to");
    store(target, other_value, other, leaf.size, "copied to");
  }
}

void StatementWriter::call(Index callee, Var pointer, const std::vector<Actual>& arguments,
                           std::vector<Var> results) {
  add({.op = Op::call, .what = Index(procedure.calls.size())});
  Call& added = procedure.calls.emplace_back(Call{callee, pointer, {}, std::move(results), {}});
  for (const Actual& argument : arguments) {
    added.arguments.push_back(argument.var);
    added.pointer_arguments.push_back(argument.is_pointer);
  }
}

Index StatementWriter::add_mark(Index rule, const std::string& label) {
  program.marks.push_back({rule, program.texts(label)});
  return Index(program.marks.size() - 1);
}

Var StatementWriter::source(Index rule, const std::string& label) {
  const Var data = variable();
  add({Op::source, data, no_var, add_mark(rule, label)});
  return data;
}

void StatementWriter::sink(Index rule, const std::string& label, const std::vector<Var>& values) {
  const Var all = variable();
  for (const Var value : values) flow(all, value);
  add({Op::sink, no_var, all, add_mark(rule, label)});
}

void StatementWriter::clean(Index rule, Var value, const std::string& label) {
  if (value == no_var) return;
  const Var after = variable(label);
  flow(after, value);
  add({Op::clean, after, no_var, rule});
  add({Op::clean_text, value, no_var, rule, Statement::Access::text, 0, place,
       program.texts(label + ":")});
  cleanings_.push_back({depth_, procedure.variables[value].carrier, after});
}

Var StatementWriter::current(Var value) {
  if (value == no_var) return no_var;
  Var carrier = procedure.variables[value].carrier;
  for (const Cleaning& cleaning : cleanings_) {
    if (cleaning.before == carrier) carrier = cleaning.after;
  }
  if (carrier == procedure.variables[value].carrier) return value;
  const Var cleaned = derive({.op = Op::point, .from = value});
  procedure.variables[cleaned].carrier = carrier;
  return cleaned;
}

}  // namespace sluice::frontend
