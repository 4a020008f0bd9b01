// One row of an IFDS problem's tables, which docs/ifds.md defines.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sluice {

enum class FactTable : std::uint8_t {
  entry,
  exit,
  cfg,
  call,
  gen,
  kill,
  assign,
  bind_in,
  bind_out,
  fact,
};

/// The fact that holds wherever control arrives.
inline constexpr std::string_view zero_fact = "0";

/// Every table fits one shape, and leaves empty what it does not use.
template <class Name>
struct BasicFactRow {
  FactTable table{};
  Name proc{}, block{}, callee{};
  Name from{};  ///< the fact that an assignment or a binding reads
  Name to{};    ///< the next block in `cfg` and `call`; elsewhere the fact that the row affects
  std::uint64_t line = 0;
};

using FactRow = BasicFactRow<std::string_view>;

/// Sets `name` to `first:second:third`, with a backslash before each colon and backslash of a part.
inline std::string_view join_name(std::string& name, std::string_view first,
                                  std::string_view second, std::string_view third) {
  name.clear();
  for (const std::string_view part : {first, second, third}) {
    for (const char byte : part) {
      if (byte == ':' || byte == '\\') name.push_back('\\');
      name.push_back(byte);
    }
    name.push_back(':');
  }
  name.pop_back();
  return name;
}

}  // namespace sluice
