#include <array>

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

Behaviour::Callback read_callback(const JsonValue& entry) {
  const auto later = entry.find("later");
  if (later && entry.find("calls")) {
    later->refuse("a function can have only one callback", "Remove \"calls\" or \"later\".");
  }
  Behaviour::Callback callback;
  callback.function =
      read_operand(later ? *later : entry.at("calls"), {"argN", "argN...", "*argN"});
  callback.is_concurrent = later.has_value();
  for (const JsonValue& item : entry.items("with")) {
    callback.arguments.push_back(read_operand(
        item, {"argN", "argN+", "argN...", "*argN", "**argN", "fresh", "kept", "number"}));
  }
  callback.result = find_operand(entry, "gives", {"return", "*argN", "kept"});
  return callback;
}

}  // namespace

Behaviour read_behaviour(const JsonValue& entry) {
  entry.allow_only({"call", "pointers", "flows", "copies", "overwrites", "size", "prints", "scans",
                    "finds", "keeps", "calls", "later", "with", "gives", "opens"});
  Behaviour behaviour;
  for (const JsonValue& item : entry.items("pointers")) {
    behaviour.pointers.push_back(
        read_transfer(item, {"argN", "argN+", "*argN", "*argN+", "fresh", "kept"},
                      {"return", "*return", "*argN", "**argN", "kept", "*kept", "*fresh"}));
  }
  for (const JsonValue& item : entry.items("flows")) {
    behaviour.flows.push_back(
        read_transfer(item, {"argN", "argN...", "*argN", "va_listN", "kept"},
                      {"return", "argN", "argN...", "*argN", "va_listN", "fresh"}));
  }
  if (const auto copy = entry.find("copies")) {
    behaviour.copy = read_transfer(*copy, {"argN", "*argN"}, {"argN", "*argN", "fresh"});
  }
  behaviour.overwrites = find_operand(entry, "overwrites", {"argN", "*argN"});
  if (const auto size = entry.find("size")) {
    if (!behaviour.copy && !behaviour.overwrites) {
      size->refuse("there is nothing to limit", "Add \"copies\" or \"overwrites\", or remove it.");
    }
    behaviour.size = read_operand(*size, {"argN"});
  }
  behaviour.prints = find_operand(entry, "prints", {"argN"});
  behaviour.scans = find_operand(entry, "scans", {"argN"});
  behaviour.finds = find_operand(entry, "finds", {"argN"});
  if (const auto words = entry.find("keeps")) behaviour.keeps = words->text();
  if (const auto opened = entry.find("opens")) {
    const bool is_file = opened->choice(std::array{"file", "socket"}) == 0;
    behaviour.opens = is_file ? Behaviour::Opened::file : Behaviour::Opened::socket;
  }
  if (entry.find("calls") || entry.find("later") || entry.find("with") || entry.find("gives")) {
    behaviour.calls = read_callback(entry);
  }
  return behaviour;
}

}  // namespace sluice::frontend
