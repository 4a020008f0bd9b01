#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace sluice::frontend {

/// "a.c is", or "a.c and 4 more are": one note stands for `count` of a kind.
inline std::string one_and_others(std::string_view example, std::size_t count) {
  return count == 1 ? fmt::format("{} is", example)
                    : fmt::format("{} and {} more are", example, count - 1);
}

}  // namespace sluice::frontend
