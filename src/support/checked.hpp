// Sizes that cannot wrap around unnoticed.
#pragma once

#include <cstdint>
#include <string_view>

namespace sluice {

/// An index within one rank's share of the graph.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

[[noreturn]] void refuse_index(std::uint64_t count, std::string_view things);

/// `count` of `things` as an Index below `no_index`; past that, an Error.
inline Index checked_index(std::uint64_t count, std::string_view things) {
  if (count >= no_index) refuse_index(count, things);
  return static_cast<Index>(count);
}

/// The size of an array; an Error if it does not fit 64 bits.
std::uint64_t checked_product(std::uint64_t first, std::uint64_t second);

constexpr std::uint64_t divide_up(std::uint64_t count, std::uint64_t step) {
  return count / step + (count % step == 0 ? 0 : 1);
}

}  // namespace sluice
