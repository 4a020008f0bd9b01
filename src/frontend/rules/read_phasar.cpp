#include <utility>

#include <fmt/format.h>

#include "frontend/rules/readers.hpp"
#include "io/text/characters.hpp"

namespace sluice::frontend {
namespace {

using Kind = Pattern::Kind;

enum class Category { source, sink, sanitizer };

Category read_category(const JsonValue& value) {
  const std::string word = value.text();
  if (word == "source") return Category::source;
  if (word == "sink") return Category::sink;
  if (word == "sanitizer") return Category::sanitizer;
  value.refuse("unknown category " + text::shown(word), "Write source, sink or sanitizer.");
}

void add(std::vector<Pattern>& list, Pattern pattern, const JsonValue& written) {
  pattern.written_at = written.place();
  list.push_back(std::move(pattern));
}

void read_parameters(const JsonValue& parameters, const std::string& function, Rule& rule) {
  parameters.allow_only({"source", "sink", "sanitizer"});
  const auto argument = [](const JsonValue& index) {
    return Operand{Operand::Kind::argument, index.number()};
  };
  // PhASAR taints such a parameter both after each call and at the start of the body.
  for (const JsonValue& index : parameters.items("source")) {
    add(rule.sources, {Kind::call, function, argument(index)}, index);
    add(rule.sources, {Kind::parameter, function, argument(index)}, index);
  }
  for (const JsonValue& index : parameters.items("sink")) {
    const bool is_all = index.is_text() && index.text() == "all";
    add(rule.sinks,
        {Kind::call, function, is_all ? Operand{Operand::Kind::arguments} : argument(index)},
        index);
  }
  for (const JsonValue& index : parameters.items("sanitizer")) {
    add(rule.sanitizers, {Kind::call, function, argument(index)}, index);
  }
}

void read_function(const JsonValue& entry, Rule& rule, Catalogue& catalogue) {
  entry.allow_only({"name", "ret", "params", "scope", "file"});
  const std::string function = entry.at("name").text();
  if (const auto parameters = entry.find("params")) read_parameters(*parameters, function, rule);
  const auto result = entry.find("ret");
  if (!result) return;
  const Category category = read_category(*result);
  if (category == Category::sink) {
    return catalogue.note_ignored(
        fmt::format("{}: the result of {} is ignored, since only an argument can be a sink",
                    result->place(), text::shown(function)));
  }
  add(category == Category::source ? rule.sources : rule.sanitizers, {Kind::call, function},
      *result);
}

void read_variable(const JsonValue& entry, Rule& rule, Catalogue& catalogue) {
  entry.allow_only({"name", "scope", "cat", "line", "file"});
  const std::string variable = entry.at("name").text(), scope = entry.at("scope").text();
  if (read_category(entry.at("cat")) != Category::source) {
    return catalogue.note_ignored(
        fmt::format("{}: the variable {} is ignored, since a variable can only be a source",
                    entry.place(), text::shown(variable)));
  }
  add(rule.sources, {Kind::variable, scope, {}, variable}, entry);
}

}  // namespace

bool is_phasar(const JsonValue& file) { return file.find("functions") || file.find("variables"); }

void read_phasar(const JsonValue& file, const std::string& default_name, Catalogue& catalogue) {
  file.allow_only({"name", "version", "functions", "variables", "$schema"});
  Definition definition{.written = file, .is_rule = true};
  Rule& rule = definition.own;
  const auto name = file.find("name");
  rule.title = rule.help = name ? name->text() : default_name;
  // With a prefix, no name replaces a built-in rule by chance.
  rule.id = "phasar.";
  for (const char character : rule.title) {
    const char kept = is_id_character(character) ? character : '-';
    if (kept != '-' || rule.id.back() != '-') rule.id += kept;
  }
  rule.level = "warning";
  for (const JsonValue& entry : file.items("functions")) read_function(entry, rule, catalogue);
  for (const JsonValue& entry : file.items("variables")) read_variable(entry, rule, catalogue);
  catalogue.define(std::move(definition));
}

}  // namespace sluice::frontend
