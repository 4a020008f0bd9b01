#include "frontend/lower/patterns.hpp"

namespace sluice::frontend {

Patterns::Patterns(const RuleSet& rules, std::set<const Pattern*>& matched)
    : rules_(rules), matched_(matched) {
  for (Index rule = 0; rule < rules.rules.size(); ++rule) {
    for (const Pattern& source : rules.rules[rule].sources) {
      Roles& roles = roles_[source.function];
      auto& list = source.kind == Pattern::Kind::call        ? roles.sources
                   : source.kind == Pattern::Kind::parameter ? roles.parameters
                                                             : roles.variables;
      list.push_back({rule, &source});
    }
    for (const Pattern& sink : rules.rules[rule].sinks) {
      roles_[sink.function].sinks.push_back({rule, &sink});
    }
    for (const Pattern& sanitizer : rules.rules[rule].sanitizers) {
      roles_[sanitizer.function].sanitizers.push_back({rule, &sanitizer});
    }
  }
}

const Roles& Patterns::of(const std::string& function) const {
  static const Roles none;
  const auto found = roles_.find(function);
  return found == roles_.end() ? none : found->second;
}

const Behaviour* Patterns::behaviour(const std::string& function, bool has_body) const {
  const auto users = rules_.user_functions.find(function);
  if (users != rules_.user_functions.end()) return &users->second;
  const auto built_in = rules_.built_in_functions.find(function);
  return has_body || built_in == rules_.built_in_functions.end() ? nullptr : &built_in->second;
}

std::string Patterns::source_label(const RulePattern& source, const std::string& what) {
  note_match(source);
  const std::string& origin = source.pattern->origin;
  return what + (origin.empty() ? " gives untrusted data" : " gives data from " + origin);
}

}  // namespace sluice::frontend
