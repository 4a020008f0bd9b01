// Standard output carries what was asked for, and standard error what the user should also know.
// Callers see to it that only rank 0 speaks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sluice/error.hpp"

namespace sluice::cli {

/// To standard output. Both throw an Error if it cannot be written.
void print(std::string_view text);
void flush_output();

/// To standard error, as "sluice: KIND: MESSAGE".
void remark(std::string_view kind, std::string_view message);
/// As "Fix: ADVICE", after a warning.
void suggest(std::string_view advice);
void report(const Error& error);

/// "1,234,567"
std::string grouped(std::uint64_t number);
/// "1 query", "1,024 queries"
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

}  // namespace sluice::cli
