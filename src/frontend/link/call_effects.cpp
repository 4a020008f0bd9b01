#include "frontend/link/call_effects.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "frontend/link/formats.hpp"
#include "frontend/link/interpreters.hpp"

namespace sluice::frontend {

using Kind = Operand::Kind;
using Op = Statement::Op;

Var RuleWriter::source(const RulePattern& source, const std::string& what, Var stream) {
  const Var data = statements.variable();
  statements.add({Op::source, data, stream, Index(program.marks.size())});
  program.marks.push_back(
      {source.rule, program.texts(patterns.source_label(source, what)), source.pattern->threat});
  return data;
}

void RuleWriter::sink(Index rule, Var data, const std::string& label) {
  statements.add({Op::sink, no_var, data, Index(program.marks.size())});
  program.marks.push_back({rule, program.texts(label)});
}

CallEffects::CallEffects(RuleWriter& writer, const Call& call, const Global& function,
                         bool is_certain)
    : writer_(writer),
      statements_(writer.statements),
      call_(call),
      function_(writer.program.texts[function.name]),
      roles_(writer.patterns.of(function_, function.procedure != no_index)),
      is_certain_(is_certain),
      arguments_(call.arguments.begin() + call.hidden, call.arguments.end()),
      result_{call.results.empty() ? no_var : call.results.front(), call.gives_pointer} {}

Var CallEffects::fresh() {
  if (fresh_ == no_var) fresh_ = statements_.allocate({});
  return fresh_;
}

Var CallEffects::kept() {
  return statements_.address_of_global(writer_.program.shared_global(keeper_));
}

std::vector<Actual> CallEffects::find(Operand operand) {
  std::vector<Actual> found;
  if (operand.kind == Kind::result) {
    found = {result_};
  } else if (operand.kind == Kind::fresh) {
    found = {{fresh(), true}};
  } else if (operand.kind == Kind::number) {
    found.emplace_back();
  } else if (operand.kind == Kind::kept) {
    found = {{kept(), true}};
    ++operand.depth;
  } else if (operand.index < arguments_.size()) {
    const auto first = arguments_.begin() + operand.index;
    found.assign(first, operand.kind == Kind::arguments ? arguments_.end() : first + 1);
    // va_start points every pointer of a va_list at one buffer, which holds all the arguments.
    if (operand.kind == Kind::va_list) operand.depth += 2;
  }
  for (Actual& actual : found) {
    actual.var = writer_.cleanings.current(actual.var);
    for (Index level = 0; level < operand.depth; ++level) {
      actual = {statements_.load(actual.var, Content::pointer, 0), true, actual.name};
    }
    if (operand.is_shifted) actual.var = statements_.shift(actual.var);
  }
  return found;
}

std::optional<std::string> CallEffects::text_of(const Operand& operand) {
  if (operand.kind != Kind::argument || operand.index >= arguments_.size()) return std::nullopt;
  const std::optional<Index> text = arguments_[operand.index].text;
  return text ? std::optional(statements_.texts[*text]) : std::nullopt;
}

std::string CallEffects::writes(const Actual& target) const {
  return fmt::format("{} writes {}", function_,
                     target.name == 0 ? "new memory" : statements_.texts[target.name]);
}

Var CallEffects::read(const Operand& operand) {
  const Var data = statements_.variable();
  for (const Actual& actual : find(operand)) {
    statements_.flow(
        data, actual.is_pointer ? statements_.load(actual.var, Content::data, 0) : actual.var);
  }
  return data;
}

void CallEffects::write(const Operand& operand, Var data) {
  if (operand.kind == Kind::result) return statements_.flow(result_.var, data);
  for (const Actual& actual : find(operand)) {
    if (actual.is_pointer) statements_.store(actual.var, data, Content::data, 0, writes(actual));
  }
}

void CallEffects::set_pointer(const Operand& operand, Var pointer) {
  if (operand.kind == Kind::kept && operand.depth == 0) {
    return statements_.store(kept(), pointer, Content::pointer, 0, function_ + " keeps it");
  }
  if (operand.depth == 0) return statements_.assign(result_.var, pointer);
  for (const Actual& holder : find({operand.kind, operand.index, operand.depth - 1})) {
    statements_.store(holder.var, pointer, Content::pointer, 0, writes(holder));
  }
}

void CallEffects::clean_printed(Actual& argument, const char* conversion,
                                const std::string& label) {
  const std::vector<RulePattern>& sanitizers = writer_.patterns.of(conversion, false).sanitizers;
  if (sanitizers.empty() || argument.var == no_var) return;
  Var data = writer_.cleanings.current(argument.var);
  if (argument.is_pointer) data = statements_.load(data, Content::data, 0);
  for (const RulePattern& sanitizer : sanitizers) {
    writer_.patterns.note_match(sanitizer);
    data = writer_.cleanings.cleaned(sanitizer.rule, data, label);
  }
  argument.var = argument.is_pointer ? statements_.allocate({}) : data;
  if (argument.is_pointer) statements_.store(argument.var, data, Content::data, 0, "");
}

void CallEffects::print(Index format) {
  const auto text = text_of({Kind::argument, format});
  if (!text) return;
  const std::span<Actual> printed = std::span(arguments_).subspan(format + 1);
  // In C, the q of `%qd` and the z of `%zu` are lengths, so the arguments tell the dialects apart.
  const auto fits = [](Conversion conversion, const Actual& argument) {
    return argument.is_pointer || conversion == Conversion::number ||
           conversion == Conversion::letter;
  };
  auto conversions = sqlite_conversions(*text);
  if (!conversions || !std::ranges::equal(*conversions, printed, fits)) {
    conversions = printed_conversions(*text);
  }
  if (!conversions || conversions->size() != printed.size()) return;
  for (std::size_t i = 0; i < printed.size(); ++i) {
    if ((*conversions)[i] == Conversion::number && !printed[i].is_pointer) {
      clean_printed(printed[i], printed_number, "printed as a number");
    } else if ((*conversions)[i] == Conversion::quoted) {
      clean_printed(printed[i], quoted_text, "quoted for SQL");
    }
  }
}

void CallEffects::scan_into_new_memory(Index format) {
  const auto text = text_of({Kind::argument, format});
  const auto conversions = text ? scanned_conversions(*text) : std::nullopt;
  if (!conversions || format + 1 + conversions->size() > arguments_.size()) return;
  for (std::size_t i = 0; i < conversions->size(); ++i) {
    if ((*conversions)[i] != Conversion::new_text) continue;
    Actual& argument = arguments_[format + 1 + i];
    const Var memory = statements_.allocate({});
    statements_.store(argument.var, memory, Content::pointer, pointer_bytes, writes(argument));
    argument.var = memory;
  }
}

Call CallEffects::with_format() {
  if (call_.fixed != no_index && call_.fixed > call_.hidden) {
    print(call_.fixed - call_.hidden - 1);
  }
  Call made = call_;
  std::ranges::copy(arguments_, made.arguments.begin() + call_.hidden);
  for (Actual& argument : made.arguments) argument.var = writer_.cleanings.current(argument.var);
  return made;
}

/// `bytes` is 0 if the behaviour has a size, but this call's is not known.
void CallEffects::overwrite(const Behaviour& behaviour, std::uint32_t bytes) {
  if (!behaviour.overwrites || !is_certain_ || (behaviour.size && behaviour.copy)) return;
  const auto is_shorter = [&](const Transfer& flow) {
    const auto text = text_of(flow.from);
    return text && (bytes == 0 || text->size() < bytes);
  };
  const bool ends_string =
      !behaviour.size || behaviour.prints || std::ranges::any_of(behaviour.flows, is_shorter);
  if (!ends_string && bytes == 0) return;
  for (const Actual& it : find(*behaviour.overwrites)) {
    statements_.erase(it.var, ends_string ? 0 : bytes);
  }
}

void CallEffects::copy(const Transfer& transfer, std::uint32_t bytes) {
  const std::vector<Actual> to = find(transfer.to), from = find(transfer.from);
  if (to.empty() || from.empty()) return;
  if (!is_certain_) bytes = 0;
  if (call_.copied.empty() || bytes == 0) {
    return statements_.copy(to[0].var, from[0].var, bytes, writes(to[0]));
  }
  statements_.copy_leaves(to[0].var, from[0].var, call_.copied_type, call_.copied,
                          "copied to " + statements_.texts[to[0].name]);
}

void CallEffects::call_back(const Behaviour::Callback& callback) {
  for (const Actual& function : find(callback.function)) {
    if (function.var == no_var) continue;
    Call made{.pointer = function.var, .fixed = 0, .is_concurrent = callback.is_concurrent};
    for (const Operand& operand : callback.arguments) {
      for (const Actual& argument : find(operand)) made.arguments.push_back(argument);
    }
    // A thread may read its argument at any time, as it may a global.
    for (Actual& argument : made.arguments) {
      if (!callback.is_concurrent || !argument.is_pointer) continue;
      const Var held = statements_.address_of_global(writer_.program.shared_global(
          fmt::format("the argument of {} in {}, line {}", function_,
                      statements_.texts[statements_.place.function], statements_.place.line)));
      statements_.store(held, argument.var, Content::pointer, 0, function_ + " keeps it");
      argument.var = statements_.load(held, Content::pointer, 0);
    }
    const Var result = callback.result ? statements_.variable() : no_var;
    if (callback.result) made.results = {result};
    statements_.call(std::move(made));
    if (callback.result) set_pointer(*callback.result, result);
  }
}

bool CallEffects::counts(const Pattern& sink) const {
  if (sink.operand.index >= arguments_.size()) return false;
  if (sink.array && !(exists(*sink.array) && arguments_[sink.array->index].is_array)) return false;
  if (sink.programs == Pattern::Programs::all || !sink.program) return true;
  const Actual named = exists(*sink.program) ? arguments_[sink.program->index] : Actual();
  const std::optional<Index> program = named.text ? named.text : named.first;
  const bool is_fixed = program && !is_interpreter(statements_.texts[*program]);
  return is_fixed == (sink.programs == Pattern::Programs::fixed);
}

void CallEffects::before() {
  for (auto sink = roles_.sinks.begin(); sink != roles_.sinks.end();) {
    const Index rule = sink->rule;
    Var all = no_var;
    for (; sink != roles_.sinks.end() && sink->rule == rule; ++sink) {
      Operand operand = sink->pattern->operand;
      if (!counts(*sink->pattern)) continue;
      writer_.patterns.note_match(*sink);
      const Actual& first = arguments_[operand.index];
      if (operand.kind == Kind::argument && first.number && !first.is_pointer) continue;
      if (all == no_var) all = statements_.variable();
      const bool is_list = operand.kind == Kind::arguments;
      if (is_list) operand.kind = Kind::argument;
      // A null pointer ends a list, as it does the arguments of execle.
      const auto ends_list = [&](const Actual& it) { return it.is_pointer && it.number == 0; };
      do {
        statements_.flow(all, read(operand));
      } while (is_list && ++operand.index < arguments_.size() &&
               (operand.index < call_.fixed || !ends_list(arguments_[operand.index])));
    }
    if (all != no_var) writer_.sink(rule, all, "passed to " + function_);
  }
}

/// A sanitizer that fills a buffer cleans what it writes, and not what stands before that.
Var CallEffects::clean_new_text(const Operand& buffer, Var data) {
  filled_ = buffer;
  for (const RulePattern& sanitizer : roles_.sanitizers) {
    if (sanitizer.pattern->operand == buffer) clean(sanitizer, writer_.cleanings.current(data));
  }
  return writer_.cleanings.current(data);
}

void CallEffects::clean(const RulePattern& sanitizer, Var value) {
  if (!is_certain_) return;
  writer_.cleanings.clean(sanitizer.rule, value, "cleaned for another rule by " + function_);
}

void CallEffects::behave(const Behaviour& behaviour) {
  keeper_ = behaviour.keeps.empty() ? fmt::format("what {} keeps", function_) : behaviour.keeps;
  if (behaviour.prints) print(behaviour.prints->index);
  if (behaviour.opens != Behaviour::Opened::nothing && result_.var != no_var) {
    statements_.add(
        {Op::open, result_.var, no_var, behaviour.opens == Behaviour::Opened::socket ? 1U : 0U});
  }
  if (behaviour.scans) scan_into_new_memory(behaviour.scans->index);
  if (const auto name = behaviour.finds ? text_of(*behaviour.finds) : std::nullopt) {
    const auto found = writer_.program.exported.find(*name);
    if (found != writer_.program.exported.end()) {
      statements_.point(result_.var, statements_.address_of_global(found->second));
    }
  }
  for (const auto& [from, to] : behaviour.pointers) {
    for (const Actual& pointer : find(from)) set_pointer(to, pointer.var);
  }
  std::vector<Var> data;
  for (const Transfer& flow : behaviour.flows) data.push_back(read(flow.from));

  const std::vector<Actual> size = behaviour.size ? find(*behaviour.size) : std::vector<Actual>();
  const std::uint32_t bytes = size.empty() ? 0 : known_bytes(size[0].number.value_or(0));
  if (size.empty() || size[0].number != 0) overwrite(behaviour, bytes);
  if (behaviour.copy) copy(*behaviour.copy, bytes);
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Operand& to = behaviour.flows[i].to;
    write(to, to == behaviour.overwrites ? clean_new_text(to, data[i]) : data[i]);
  }
  add_sources(/*in_fresh=*/true);
  if (behaviour.calls) call_back(*behaviour.calls);
}

void CallEffects::return_new_memory() {
  if (!result_.is_pointer) return;
  statements_.point(result_.var, statements_.allocate({.kind = Object::Kind::opaque}));
}

bool CallEffects::exists(const Operand& operand) const {
  if (operand.kind == Kind::fresh) return true;
  return operand.kind == Kind::result ? result_.var != no_var : operand.index < arguments_.size();
}

bool CallEffects::has_remote_name(const Pattern& source) {
  const auto given = text_of({Kind::argument});
  return given && std::ranges::any_of(source.remote_names, [&](std::string_view name) {
           return name.ends_with('*') ? given->starts_with(name.substr(0, name.size() - 1))
                                      : *given == name;
         });
}

Var CallEffects::streams_of(const Pattern& source) {
  if (source.threat != Threat::local) return no_var;
  if (source.descriptor && exists(*source.descriptor))
    return arguments_[source.descriptor->index].var;
  if (streams_ != no_var) return streams_;
  streams_ = statements_.variable();
  for (Index i = 0; i < arguments_.size(); ++i) {
    const bool is_filled = source.operand.kind != Kind::result && source.operand.index == i;
    if (!is_filled) statements_.flow(streams_, arguments_[i].var);
  }
  return streams_;
}

Mark::Reads CallEffects::what_is_read(const Pattern& source) const {
  if (source.descriptor && exists(*source.descriptor)) {
    const bool is_standard = arguments_[source.descriptor->index].number == 0;
    return is_standard ? Mark::Reads::standard_input : Mark::Reads::descriptor;
  }
  const auto is_stdin = [&](const Actual& it) { return statements_.texts[it.name] == "stdin"; };
  return source.origin == "standard input" || std::ranges::any_of(arguments_, is_stdin)
             ? Mark::Reads::standard_input
             : Mark::Reads::other;
}

void CallEffects::add_sources(bool in_fresh) {
  for (const RulePattern& source : roles_.sources) {
    const Pattern& pattern = *source.pattern;
    if ((pattern.operand.kind == Kind::fresh) != in_fresh) continue;
    const bool reads_nothing = pattern.descriptor && exists(*pattern.descriptor) &&
                               arguments_[pattern.descriptor->index].number == -1;
    if (!exists(pattern.operand) || reads_nothing) continue;
    write(pattern.operand, writer_.source(source, function_, streams_of(pattern)));
    Mark& mark = writer_.program.marks.back();
    mark.reads = what_is_read(pattern);
    if (has_remote_name(pattern)) {
      mark.threat = Threat::remote;
      writer_.program.serves_requests = true;
    }
  }
}

/// A number that becomes a character is text again, as in the decoding of %41. That may happen in a
/// caller, so every number that is read in base 16 counts.
bool CallEffects::may_decode() const {
  constexpr std::size_t base = 2;  // in strtol and all its kin
  return call_.gives_character || (base < arguments_.size() && arguments_[base].number == 16);
}

void CallEffects::after() {
  add_sources(/*in_fresh=*/false);
  for (const RulePattern& sanitizer : roles_.sanitizers) {
    const Pattern& pattern = *sanitizer.pattern;
    if (!exists(pattern.operand)) continue;
    writer_.patterns.note_match(sanitizer);
    const bool decodes =
        pattern.written_at.empty() && pattern.operand.kind == Kind::result && may_decode();
    if (pattern.operand == filled_ || decodes) continue;
    for (const Actual& actual : find(pattern.operand)) clean(sanitizer, actual.var);
  }
}

}  // namespace sluice::frontend
