// The statements for what a RuleSet says about a call.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/lower/patterns.hpp"
#include "frontend/lower/statement_writer.hpp"

namespace sluice::frontend {

struct CallSite {
  std::string function;
  std::vector<Actual> arguments;
  Actual result;
  Index kept = no_index;  ///< the global that holds Operand::Kind::kept
  bool has_body = false;
};

class CallEffects {
 public:
  CallEffects(StatementWriter& statements, Patterns& patterns, CallSite site);

  /// The sinks, which see the arguments as they are before the call.
  void before();
  void behave(const Behaviour& behaviour);
  /// For a function of which nothing is known.
  void return_new_memory();
  /// The sources and sanitizers.
  void after();

  /// As memcpy does. Without a `size`, nothing is overwritten.
  void copy(const Actual& to, const Actual& from, std::optional<std::uint64_t> size);

 private:
  std::vector<Actual> find(Operand operand);
  std::vector<Actual> values_in(const Actual& list);
  Var new_memory(Index layout);
  std::uint64_t extent(const Actual& pointer) const;

  Var read(const Operand& operand);
  void write(const Operand& operand, Var data);
  void set_pointer(const Operand& operand, Var pointer);
  Var clean_new_text(const Operand& buffer, Var data);
  void clean(const RulePattern& sanitizer, Var value);
  void call_back(const Behaviour::Callback& callback);

  StatementWriter& statements_;
  Patterns& patterns_;
  const Roles& roles_;
  CallSite site_;
  std::string writes_;
  Var fresh_ = no_var;
  std::optional<Operand> filled_;  // by clean_new_text()
  bool allocates_text_ = false;
};

}  // namespace sluice::frontend
