#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace sluice {

inline constexpr std::size_t key_bytes = sizeof(std::uint64_t);

/// Up to `key_bytes` of text as a big-endian number. No name holds NUL, so the keys of short names
/// are distinct, and they sort in vertex order.
inline std::uint64_t key_of(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  const auto four_bytes_at = [&](std::size_t at) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return std::uint64_t{__builtin_bswap32(bytes)};
  };
  if (text.size() >= 4) {
    const std::size_t rest = text.size() - 4;
    return four_bytes_at(0) << 8 * rest | four_bytes_at(rest);  // where they overlap, they agree
  }
  std::uint64_t key = 0;
  for (const char byte : text) key = key << 8 | static_cast<unsigned char>(byte);
  return key;
}

}  // namespace sluice
