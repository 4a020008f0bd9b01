#include "frontend/lower/call_effects.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace sluice::frontend {
namespace {

using Access = Statement::Access;
using Kind = Operand::Kind;

constexpr std::uint64_t pointer_bytes = 8;

}  // namespace

CallEffects::CallEffects(StatementWriter& statements, Patterns& patterns, CallSite site)
    : statements_(statements),
      patterns_(patterns),
      roles_(patterns.of(site.function, site.has_body)),
      site_(std::move(site)),
      writes_(site_.function + " writes") {}

Var CallEffects::new_memory(Index layout) {
  const std::uint32_t line = statements_.place.line;
  return statements_.allocate(
      {Object::Kind::heap, layout, false,
       line == 0 ? fmt::format("memory from {}", site_.function)
                 : fmt::format("memory from {} in line {}", site_.function, line)});
}

/// va_start points every pointer of a va_list at one buffer, which holds all the arguments.
std::vector<Actual> CallEffects::values_in(const Actual& list) {
  Var inner = list.var;
  if (list.pointee != no_index) {
    const std::vector<Leaf>& leaves = statements_.program.layouts[list.pointee].leaves;
    const auto leaf =
        std::find_if(leaves.begin(), leaves.end(), [](Leaf it) { return it.is_pointer; });
    if (leaf == leaves.end()) return {};
    inner = statements_.load(statements_.field(inner, list.pointee, leaf->offset), Access::pointer,
                             pointer_bytes);
  }
  return {{statements_.load(inner, Access::pointer, pointer_bytes), true}};
}

std::vector<Actual> CallEffects::find(Operand operand) {
  std::vector<Actual> found;
  if (operand.kind == Kind::result) {
    found = {site_.result};
  } else if (operand.kind == Kind::fresh) {
    if (fresh_ == no_var) fresh_ = new_memory(allocates_text_ ? TypeLayouts::text : no_index);
    found = {{fresh_, true}};
  } else if (operand.kind == Kind::kept) {
    found = {{statements_.load(statements_.address_of_global(site_.kept), Access::pointer,
                               pointer_bytes),
              true}};
  } else if (operand.index < site_.arguments.size()) {
    const auto first = site_.arguments.begin() + operand.index;
    found.assign(first, operand.kind == Kind::arguments ? site_.arguments.end() : first + 1);
    if (operand.kind == Kind::va_list) found = values_in(*first);
  }
  for (Actual& actual : found) {
    actual.var = statements_.current(actual.var);
    if (operand.is_indirect)
      actual = {statements_.load(actual.var, Access::pointer, pointer_bytes), true};
    if (operand.is_shifted) actual.var = statements_.shift(actual.var);
  }
  return found;
}

/// The bytes behind a pointer, as far as its type tells; see Statement::bytes.
std::uint64_t CallEffects::extent(const Actual& pointer) const {
  return pointer.pointee == no_index ? 0 : statements_.program.layouts[pointer.pointee].size;
}

Var CallEffects::read(const Operand& operand) {
  const Var data = statements_.variable();
  for (const Actual& actual : find(operand)) {
    statements_.flow(data, actual.is_pointer
                               ? statements_.load(actual.var, Access::text, extent(actual))
                               : actual.var);
  }
  return data;
}

void CallEffects::write(const Operand& operand, Var data) {
  if (operand.kind == Kind::result && !operand.is_indirect)
    return statements_.flow(site_.result.var, data);
  for (const Actual& actual : find(operand)) {
    if (actual.is_pointer)
      statements_.store(actual.var, data, Access::text, extent(actual), writes_);
  }
}

void CallEffects::set_pointer(const Operand& operand, Var pointer) {
  if (operand.kind == Kind::kept) {
    return statements_.store(statements_.address_of_global(site_.kept), pointer, Access::pointer,
                             pointer_bytes, writes_);
  }
  if (!operand.is_indirect) return statements_.copy(site_.result.var, pointer);
  for (const Actual& holder : find({operand.kind, operand.index})) {
    statements_.store(holder.var, pointer, Access::pointer, pointer_bytes, writes_);
  }
}

void CallEffects::copy(const Actual& to, const Actual& from, std::optional<std::uint64_t> size) {
  const TypeLayouts& layouts = statements_.program.layouts;
  const Index type = to.pointee != no_index ? to.pointee : from.pointee;
  if (type == no_index || !(layouts[type].is_struct || layouts[type].leaves[0].is_pointer)) {
    if (to.var != no_var && from.var != no_var)
      statements_.add({Statement::Op::copy_bytes, to.var, from.var});
    const Var text = statements_.load(from.var, Access::text, size.value_or(0));
    const Var pointers = statements_.variable();  // only their targets: the text has the data
    statements_.point(pointers, statements_.load(from.var, Access::pointer, pointer_bytes));
    if (size) statements_.erase(to.var, Access::text, *size);
    statements_.store(to.var, text, Access::text, size.value_or(0), writes_);
    return statements_.store(to.var, pointers, Access::pointer, pointer_bytes, writes_);
  }
  statements_.copy_fields(to.var, from.var, type, size);
}

void CallEffects::call_back(const Behaviour::Callback& callback) {
  for (const Actual& function : find(callback.function)) {
    if (function.var == no_var) continue;
    std::vector<Actual> arguments;
    for (const Operand& operand : callback.arguments) {
      for (const Actual& argument : find(operand)) arguments.push_back(argument);
    }
    statements_.call(no_index, function.var, arguments, {});
  }
}

void CallEffects::before() {
  for (auto sink = roles_.sinks.begin(); sink != roles_.sinks.end();) {
    const Index rule = sink->rule;
    std::vector<Var> values;
    for (; sink != roles_.sinks.end() && sink->rule == rule; ++sink) {
      if (sink->pattern->operand.index >= site_.arguments.size()) continue;
      patterns_.note_match(*sink);
      values.push_back(read(sink->pattern->operand));
    }
    if (!values.empty()) statements_.sink(rule, "passed to " + site_.function, values);
  }
}

/// A sanitizer that fills a buffer cleans what it writes, and not what stands before that.
Var CallEffects::clean_new_text(const Operand& buffer, Var data) {
  filled_ = buffer;
  for (const RulePattern& sanitizer : roles_.sanitizers) {
    if (sanitizer.pattern->operand == buffer) clean(sanitizer, statements_.current(data));
  }
  return statements_.current(data);
}

void CallEffects::clean(const RulePattern& sanitizer, Var value) {
  statements_.clean(sanitizer.rule, value, "cleaned for another rule by " + site_.function);
}

void CallEffects::behave(const Behaviour& behaviour) {
  allocates_text_ = !behaviour.flows.empty();
  for (const auto& [from, to] : behaviour.pointers) {
    for (const Actual& pointer : find(from)) set_pointer(to, pointer.var);
  }
  std::vector<Var> data;
  for (const Transfer& flow : behaviour.flows) data.push_back(read(flow.from));

  std::optional<std::uint64_t> size = 0;  // not set if it is not known
  if (behaviour.size) {
    const std::vector<Actual> given = find(*behaviour.size);
    size = given.empty() || given[0].constant == 0 ? std::nullopt : given[0].constant;
  }
  if (behaviour.overwrites && size && !(behaviour.copy && behaviour.size)) {
    for (const Actual& it : find(*behaviour.overwrites))
      statements_.erase(it.var, Access::text, *size);
  }
  if (behaviour.copy) {
    const std::vector<Actual> to = find(behaviour.copy->to), from = find(behaviour.copy->from);
    if (!to.empty() && !from.empty()) copy(to[0], from[0], behaviour.size ? size : std::nullopt);
  }
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Operand& to = behaviour.flows[i].to;
    write(to, to == behaviour.overwrites ? clean_new_text(to, data[i]) : data[i]);
  }
  if (behaviour.calls) call_back(*behaviour.calls);
}

void CallEffects::return_new_memory() {
  if (!site_.result.is_pointer) return;
  const Index pointee = site_.result.pointee;
  statements_.point(site_.result.var,
                    new_memory(pointee == no_index ? TypeLayouts::text : pointee));
}

void CallEffects::after() {
  const auto exists = [&](const Operand& operand) {
    return operand.kind == Kind::result ? site_.result.var != no_var
                                        : operand.index < site_.arguments.size();
  };
  for (const RulePattern& source : roles_.sources) {
    if (!exists(source.pattern->operand)) continue;
    const std::string label = patterns_.source_label(source, site_.function);
    write(source.pattern->operand, statements_.source(source.rule, label));
  }
  for (const RulePattern& sanitizer : roles_.sanitizers) {
    if (!exists(sanitizer.pattern->operand)) continue;
    patterns_.note_match(sanitizer);
    if (sanitizer.pattern->operand == filled_) continue;
    for (const Actual& actual : find(sanitizer.pattern->operand)) clean(sanitizer, actual.var);
  }
}

}  // namespace sluice::frontend
