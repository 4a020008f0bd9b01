// The string constants that reach a call, directly or by way of an array.
#pragma once

#include <optional>
#include <string>

namespace llvm {
class Value;
}

namespace sluice::frontend {

/// No value for a wide string, whose bytes would seem to end after its first letter.
std::optional<std::string> constant_text_of(const llvm::Value& pointer);

/// For `list` and for `list[0]`, where `list` is a local array of pointers: the string constant
/// that its function puts first in it, if it puts nothing else there and gives the array to no
/// function but `reader`. Such is the program of an `argv`.
std::optional<std::string> first_element_of(const llvm::Value& value, const llvm::Value* reader);

/// Whether `pointer` is loaded from a global table that nothing changes, such as a list of what is
/// allowed.
bool is_from_fixed_table(const llvm::Value& pointer);

}  // namespace sluice::frontend
