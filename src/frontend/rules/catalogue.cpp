#include "frontend/rules/catalogue.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text/characters.hpp"

namespace sluice::frontend {
namespace {

void add_patterns(const Rule& from, Rule& to) {
  for (const auto list : {&Rule::sources, &Rule::sinks, &Rule::sanitizers, &Rule::checks}) {
    (to.*list).insert((to.*list).end(), (from.*list).begin(), (from.*list).end());
  }
}

}  // namespace

bool is_id_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '-' ||
         character == '_' || character == '.';
}

void Catalogue::define(Definition definition) {
  const std::string id = definition.own.id;
  if (id.empty() || !std::all_of(id.begin(), id.end(), is_id_character)) {
    definition.written.refuse(text::shown(id) + " cannot be an id",
                              "Use only ASCII letters, digits, '-', '_' and '.'.");
  }
  if (const auto found = definitions_.find(id); found != definitions_.end()) {
    const Definition& earlier = found->second;
    if (!earlier.own.is_built_in) {
      definition.written.refuse(
          fmt::format("{} is already defined at {}", id, earlier.written.place()),
          "Rename one of the two, or add to the first with \"extend\".");
    }
    // No built-in rule uses these, and files from before they existed may have taken their ids.
    const bool gives_way = earlier.is_optional || !earlier.own.parent.empty();
    if (earlier.is_rule != definition.is_rule && !gives_way) {
      definition.written.refuse(
          fmt::format("{} is a built-in {}", id, earlier.is_rule ? "rule" : "group"),
          "Choose another id.");
    }
  }
  definitions_.insert_or_assign(id, std::move(definition));
}

void Catalogue::describe(const JsonValue& name, const Behaviour& behaviour, bool is_built_in) {
  auto& functions = is_built_in ? set_.built_in_functions : set_.user_functions;
  if (!functions.emplace(name.text(), behaviour).second) {
    name.refuse(text::shown(name.text()) + " is described twice", "Join the two entries.");
  }
}

Definition& Catalogue::find(const std::string& id, const JsonValue& reference) {
  if (const auto found = definitions_.find(id); found != definitions_.end()) return found->second;
  std::vector<std::string_view> ids;
  for (const auto& [known, definition] : definitions_) ids.push_back(known);
  reference.refuse("there is no rule or group " + text::shown(id),
                   fmt::format("Name one of these: {}.", fmt::join(ids, ", ")));
}

void Catalogue::gather(const Definition& definition, std::set<const Definition*>& seen,
                       Rule& rule) {
  for (const JsonValue& id : definition.uses) {
    const Definition& used = find(id.text(), id);
    if (!seen.insert(&used).second) continue;
    add_patterns(used.own, rule);
    gather(used, seen, rule);
    if (!used.own.parent.empty()) inherit(used, seen, rule);
  }
}

Rule Catalogue::whole(const Definition& definition, std::set<const Definition*> skipped) {
  Rule rule = definition.own;
  skipped.insert(&definition);
  gather(definition, skipped, rule);
  const bool has_lesser = std::ranges::any_of(
      definitions_, [&](const auto& other) { return other.second.own.parent == rule.id; });
  for (Pattern& sink : rule.sinks) {
    if (has_lesser && sink.program) sink.programs = Pattern::Programs::open;
  }
  return rule;
}

const Definition& Catalogue::parent_of(const Definition& lesser) {
  const JsonValue written = lesser.written.at("parent");
  const Definition& parent = find(lesser.own.parent, written);
  if (!parent.is_rule || !parent.own.parent.empty()) {
    written.refuse(
        fmt::format("{} is a {}", parent.own.id, parent.is_rule ? "lesser rule itself" : "group"),
        "Name a rule that has no parent, or take its patterns with \"use\".");
  }
  return parent;
}

/// A lesser rule has all its parent's patterns, but of the sinks only the calls of a fixed program.
void Catalogue::inherit(const Definition& lesser, const std::set<const Definition*>& skipped,
                        Rule& rule) {
  Rule parent = whole(parent_of(lesser), skipped);
  std::erase_if(parent.sinks, [](const Pattern& sink) { return !sink.program; });
  for (Pattern& sink : parent.sinks) sink.programs = Pattern::Programs::fixed;
  add_patterns(parent, rule);
}

/// Else a sanitizer with no body would stop the data of every rule, and not only of its own.
void Catalogue::let_data_through_sanitizers() {
  using Kind = Operand::Kind;
  decltype(set_.built_in_functions) assumed;
  for (const Rule& rule : set_.rules) {
    for (const Pattern& sanitizer : rule.sanitizers) {
      Behaviour& behaviour = assumed[sanitizer.function];
      behaviour.pointers = {{{Kind::fresh}, {Kind::result}}};
      if (sanitizer.operand.depth != 0) {
        behaviour.pointers.push_back({{Kind::fresh}, sanitizer.operand});
      }
      behaviour.flows.push_back({{Kind::arguments, 0}, sanitizer.operand});
    }
  }
  set_.built_in_functions.merge(assumed);
}

RuleSet Catalogue::resolve() && {
  for (const Definition& addition : additions_) {
    Definition& extended = find(addition.own.id, addition.written);
    add_patterns(addition.own, extended.own);
    extended.uses.insert(extended.uses.end(), addition.uses.begin(), addition.uses.end());
  }
  std::set<const Definition*> dropped_rules, dropped_groups;
  for (const JsonValue& id : dropped_) {
    const Definition& dropped = find(id.text(), id);
    (dropped.is_rule ? dropped_rules : dropped_groups).insert(&dropped);
  }
  for (const JsonValue& id : enabled_) find(id.text(), id).is_optional = false;
  const auto is_on = [&](const Definition& it) {
    return it.is_rule && !it.is_optional && !dropped_rules.contains(&it);
  };
  for (const auto& [id, definition] : definitions_) {
    if (definition.is_rule) set_.all_ids.push_back(id);
    Rule rule = whole(definition, dropped_groups);  // of a group too, to check its references
    if (!rule.parent.empty()) {
      if (!is_on(parent_of(definition))) continue;
      rule.shares_part = rule.sources.empty() && rule.sanitizers.empty() && rule.checks.empty();
      inherit(definition, dropped_groups, rule);
    }
    if (is_on(definition)) set_.rules.push_back(std::move(rule));
  }
  if (set_.rules.empty()) {
    (dropped_.empty() ? definitions_.begin()->second.written : dropped_.back())
        .refuse("no rule is left", "Keep a rule, or add one.");
  }
  let_data_through_sanitizers();
  return std::move(set_);
}

}  // namespace sluice::frontend
