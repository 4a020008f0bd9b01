// Operands as the files spell them.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/rules.hpp"
#include "frontend/rules/json_value.hpp"

namespace sluice::frontend {

/// The spellings that a place allows, with N for the number, as in "*argN...".
using OperandForms = std::initializer_list<std::string_view>;

/// `text` is `value` or a part of it.
Operand read_operand(const JsonValue& value, std::string_view text, OperandForms forms);
Operand read_operand(const JsonValue& value, OperandForms forms);
/// No value if `entry` lacks the key.
std::optional<Operand> find_operand(const JsonValue& entry, const std::string& key,
                                    OperandForms forms);

std::string operand_text(const Operand& operand);

}  // namespace sluice::frontend
