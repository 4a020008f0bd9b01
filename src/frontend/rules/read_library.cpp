#include "frontend/rules/operand_text.hpp"
#include "frontend/rules/readers.hpp"
#include "io/text/characters.hpp"

namespace sluice::frontend {
namespace {

Transfer read_transfer(const JsonValue& value, OperandForms from, OperandForms to) {
  constexpr std::string_view arrow = "->";
  const std::string text = value.text();
  const std::size_t middle = text.find(arrow);
  if (middle == std::string::npos) {
    value.refuse(text::shown(text) + " has no arrow", "Write it as in \"arg1 -> arg0\".");
  }
  return {read_operand(value, text.substr(0, middle), from),
          read_operand(value, text.substr(middle + arrow.size()), to)};
}

}  // namespace

Behaviour read_behaviour(const JsonValue& entry) {
  entry.allow_only({"call", "pointers", "flows", "copies", "overwrites", "size", "calls", "with"});
  Behaviour behaviour;
  for (const JsonValue& item : entry.items("pointers")) {
    behaviour.pointers.push_back(read_transfer(
        item, {"argN", "argN+", "*argN", "*argN+", "fresh", "kept"}, {"return", "*argN", "kept"}));
  }
  for (const JsonValue& item : entry.items("flows")) {
    behaviour.flows.push_back(
        read_transfer(item, {"argN", "argN...", "*argN", "va_listN", "kept"},
                      {"return", "argN", "argN...", "*argN", "va_listN", "fresh"}));
  }
  if (const auto copy = entry.find("copies")) {
    behaviour.copy = read_transfer(*copy, {"argN", "*argN"}, {"argN", "*argN", "fresh"});
  }
  if (const auto target = entry.find("overwrites")) {
    behaviour.overwrites = read_operand(*target, {"argN", "*argN"});
  }
  if (const auto size = entry.find("size")) {
    if (!behaviour.copy && !behaviour.overwrites) {
      size->refuse("there is nothing to limit", "Add \"copies\" or \"overwrites\", or remove it.");
    }
    behaviour.size = read_operand(*size, {"argN"});
  }
  if (entry.find("calls") || entry.find("with")) {
    Behaviour::Callback& callback = behaviour.calls.emplace();
    callback.function = read_operand(entry.at("calls"), {"argN", "*argN"});
    for (const JsonValue& item : entry.items("with")) {
      callback.arguments.push_back(
          read_operand(item, {"argN", "argN+", "argN...", "*argN", "fresh", "kept"}));
    }
  }
  return behaviour;
}

}  // namespace sluice::frontend
