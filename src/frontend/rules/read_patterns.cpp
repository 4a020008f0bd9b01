#include <array>

#include "frontend/rules/operand_text.hpp"
#include "frontend/rules/readers.hpp"
#include "sluice/findings.hpp"

namespace sluice::frontend {
namespace {

using Kind = Pattern::Kind;

std::vector<std::string> read_texts(const JsonValue& entry, const std::string& key) {
  std::vector<std::string> texts;
  for (const JsonValue& item : entry.items(key)) texts.push_back(item.text());
  return texts;
}

/// One pattern for each of the entry's functions and operands.
std::vector<Pattern> read_operands(const JsonValue& entry, const std::string& key, Kind kind,
                                   OperandForms forms) {
  std::vector<Pattern> patterns;
  for (const JsonValue& function : some_items(entry.at(key))) {
    for (const JsonValue& operand : some_items(entry.at("at"))) {
      patterns.push_back({kind, function.text(), read_operand(operand, forms)});
    }
  }
  return patterns;
}

std::vector<Pattern> read_variables(const JsonValue& entry) {
  const auto function = entry.find("in");
  std::vector<Pattern> patterns;
  for (const JsonValue& variable : some_items(entry.at("variable"))) {
    patterns.push_back({Kind::variable, function ? function->text() : "", {}, variable.text()});
  }
  return patterns;
}

}  // namespace

std::vector<JsonValue> some_items(const JsonValue& list) {
  std::vector<JsonValue> items = list.items();
  if (items.empty()) list.refuse("the list is empty", "Fill it, or remove the entry.");
  return items;
}

Threat read_threat(const JsonValue& entry, Threat otherwise) {
  const auto given = entry.find("threat");
  return given ? Threat(given->choice(Spelling<Threat>::words)) : otherwise;
}

std::vector<Pattern> read_source(const JsonValue& entry, Threat threat) {
  std::vector<Pattern> patterns;
  if (entry.find("variable")) {
    entry.allow_only({"variable", "in", "origin", "threat"});
    patterns = read_variables(entry);
  } else if (entry.find("inside")) {
    entry.allow_only({"inside", "at", "origin", "threat"});
    patterns = read_operands(entry, "inside", Kind::parameter, {"argN", "argN..."});
  } else {
    entry.allow_only(
        {"call", "inside", "variable", "at", "origin", "descriptor", "threat", "remote_names"});
    patterns = read_operands(entry, "call", Kind::call,
                             {"return", "argN", "argN...", "*argN", "**argN", "va_listN", "fresh"});
  }
  for (Pattern& pattern : patterns) {
    if (const auto origin = entry.find("origin")) pattern.origin = origin->text();
    pattern.descriptor = find_operand(entry, "descriptor", {"argN"});
    pattern.threat = read_threat(entry, threat);
    pattern.remote_names = read_texts(entry, "remote_names");
  }
  return patterns;
}

std::vector<Pattern> read_sink(const JsonValue& entry) {
  entry.allow_only({"call", "at", "program", "array"});
  std::vector<Pattern> patterns =
      read_operands(entry, "call", Kind::call, {"argN", "argN...", "*argN", "va_listN"});
  for (Pattern& pattern : patterns) {
    pattern.program = find_operand(entry, "program", {"argN", "*argN"});
    pattern.array = find_operand(entry, "array", {"argN"});
  }
  return patterns;
}

std::vector<Pattern> read_sanitizer(const JsonValue& entry) {
  entry.allow_only({"call", "at"});
  return read_operands(entry, "call", Kind::call, {"return", "argN", "argN...", "*argN"});
}

std::vector<Pattern> read_check(const JsonValue& entry) {
  using namespace known;
  constexpr std::array results{"nonzero",  "zero",    "nonnegative", "positive",
                               "negative", "bounded", "arg0"};
  constexpr std::array<Knowledge, results.size()> meanings{
      not_zero, zero,          not_negative, not_negative | not_zero, not_positive | not_zero,
      bounded,  first_argument};
  entry.allow_only({"call", "at", "returns", "constant", "after"});
  std::vector<Pattern> patterns = read_operands(entry, "call", Kind::call, {"argN"});
  for (Pattern& pattern : patterns) {
    pattern.passes = meanings[entry.at("returns").choice(results)];
    pattern.constant = find_operand(entry, "constant", {"argN"});
    pattern.after = read_texts(entry, "after");
  }
  return patterns;
}

}  // namespace sluice::frontend
