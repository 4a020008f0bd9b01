// The statements for what a RuleSet says about a call.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/link/cleanings.hpp"
#include "frontend/link/patterns.hpp"
#include "frontend/link/program.hpp"

namespace sluice::frontend {

/// Where statements that come from the rules go.
struct RuleWriter {
  /// A variable with the data of a new source. `what` names it, if the pattern gives no origin.
  /// `stream` has the data of what it reads from.
  Var source(const RulePattern& source, const std::string& what, Var stream = no_var);
  void sink(Index rule, Var data, const std::string& label);

  Program& program;
  Patterns& patterns;
  StatementWriter statements;
  Cleanings cleanings{statements};
};

class CallEffects {
 public:
  /// A call that may have other targets is not `certain`, and overwrites nothing.
  CallEffects(RuleWriter& writer, const Call& call, const Global& function, bool is_certain);

  /// The sinks, which see the arguments as they are before the call.
  void before();
  void behave(const Behaviour& behaviour);
  /// For a function that has a body: the call, with what seems to be a format taken into account.
  Call with_format();
  /// For a function of which nothing is known.
  void return_new_memory();
  /// The sources and sanitizers.
  void after();

 private:
  std::vector<Actual> find(Operand operand);
  std::optional<std::string> text_of(const Operand& operand);
  Var fresh();
  Var kept();
  Var read(const Operand& operand);
  void write(const Operand& operand, Var data);
  void set_pointer(const Operand& operand, Var pointer);
  void print(Index format);
  void clean_printed(Actual& argument, const char* conversion, const std::string& label);
  bool counts(const Pattern& sink) const;
  bool has_remote_name(const Pattern& source);
  Mark::Reads what_is_read(const Pattern& source) const;
  Var streams_of(const Pattern& source);
  void scan_into_new_memory(Index format);
  void overwrite(const Behaviour& behaviour, std::uint32_t bytes);
  void copy(const Transfer& transfer, std::uint32_t bytes);
  Var clean_new_text(const Operand& buffer, Var data);
  void clean(const RulePattern& sanitizer, Var value);
  bool may_decode() const;
  bool exists(const Operand& operand) const;
  /// The sources in `fresh` come before the callback, which may read them; the others come after.
  void add_sources(bool in_fresh);
  void call_back(const Behaviour::Callback& callback);
  std::string writes(const Actual& target) const;

  RuleWriter& writer_;
  StatementWriter& statements_;
  const Call& call_;
  std::string function_, keeper_;
  const Roles& roles_;
  bool is_certain_;
  std::vector<Actual> arguments_;  // as the source counts them
  Actual result_;
  Var fresh_ = no_var, streams_ = no_var;
  std::optional<Operand> filled_;  // by clean_new_text()
};

}  // namespace sluice::frontend
