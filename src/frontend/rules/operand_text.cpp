#include "frontend/rules/operand_text.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text/characters.hpp"

namespace sluice::frontend {
namespace {

using Kind = Operand::Kind;

/// `number` stands where the index of an argument goes.
std::string spell(const Operand& operand, const std::string& number) {
  const auto stem = [&]() -> std::string {
    switch (operand.kind) {
      case Kind::result:
        return "return";
      case Kind::argument:
        return "arg" + number;
      case Kind::arguments:
        return "arg" + number + "...";
      case Kind::va_list:
        return "va_list" + number;
      case Kind::fresh:
        return "fresh";
      case Kind::number:
        return "number";
      default:
        return "kept";
    }
  };
  return fmt::format("{}{}{}", std::string(operand.depth, '*'), stem(),
                     operand.is_shifted ? "+" : "");
}

}  // namespace

std::string operand_text(const Operand& operand) {
  return spell(operand, std::to_string(operand.index));
}

Operand read_operand(const JsonValue& value, std::string_view text, OperandForms forms) {
  text = text::trim(text);
  Operand operand{.depth = text.starts_with("**")  ? 2U
                           : text.starts_with('*') ? 1U
                                                   : 0U,
                  .is_shifted = text.ends_with('+')};
  const std::string_view digits =
      text.substr(std::min(text.find_first_of("0123456789"), text.size()));
  std::from_chars(digits.data(), digits.data() + digits.size(), operand.index);
  for (const Kind kind : {Kind::result, Kind::argument, Kind::arguments, Kind::va_list, Kind::fresh,
                          Kind::kept, Kind::number}) {
    operand.kind = kind;
    if (operand_text(operand) == text &&
        std::find(forms.begin(), forms.end(), spell(operand, "N")) != forms.end()) {
      return operand;
    }
  }
  value.refuse(
      fmt::format("{} is not an operand that can stand here", text::shown(text)),
      fmt::format("Write {}, where N counts the arguments from 0.", fmt::join(forms, " or ")));
}

Operand read_operand(const JsonValue& value, OperandForms forms) {
  return read_operand(value, value.text(), forms);
}

std::optional<Operand> find_operand(const JsonValue& entry, const std::string& key,
                                    OperandForms forms) {
  const auto given = entry.find(key);
  return given ? std::optional(read_operand(*given, forms)) : std::nullopt;
}

}  // namespace sluice::frontend
