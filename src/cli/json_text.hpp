// For JSON that is printed piece by piece, since it may be too large to build first.
#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "escaping.hpp"

namespace sluice::cli {

/// The shortest decimal that reads back as the same double, and never as an integer.
inline std::string json_number(double number) {
  if (!std::isfinite(number)) return "null";
  const std::string text = fmt::to_string(number);
  return text.find_first_of(".e") == text.npos ? text + ".0" : text;
}

inline std::string json_text_or_null(std::string_view text) {
  return text.empty() ? "null" : for_json(text);
}

/// `write(item)` for each item, with `separator` between them.
template <class Items, class Write>
std::string joined(const Items& items, std::string_view separator, Write write) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(write(items[i]));
  }
  return text;
}

template <class Items, class Write>
std::string json_array(const Items& items, Write write) {
  return '[' + joined(items, ",", write) + ']';
}

}  // namespace sluice::cli
