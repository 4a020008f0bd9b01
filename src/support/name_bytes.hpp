// The two ways in which digests and files spell a list of names. Both give `use` a piece of the
// text at a time, which stays in cache: a call for each short name would cost more than its bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "support/copy_name.hpp"

namespace sluice {

/// `names[place_of(0)]` to `names[place_of(count - 1)]`, each followed by a NUL.
template <class PlaceOf, class Use>
void spell_names(const Names& names, std::size_t count, PlaceOf place_of, Use use) {
  std::array<char, 1 << 14> text;
  std::size_t used = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::string_view name = names[place_of(i)];
    if (used + name.size() + short_copy >= text.size()) {
      use(std::string_view(text.data(), std::exchange(used, 0)));
      use(std::exchange(name, {}));
    } else {
      copy_name(names, name, &text[used]);
    }
    used += name.size();
    text[used++] = '\0';
  }
  use(std::string_view(text.data(), used));
}

inline constexpr std::size_t widest_padded_name = 32;

/// The names, each filled up with NULs to `width` bytes. False at the first that is longer.
template <class Use>
[[nodiscard]] bool pad_names(const Names& names, std::size_t width, Use use) {
  const std::size_t names_per_piece = (std::size_t{1} << 19) / width;
  std::string padded(
      std::min(names.size(), names_per_piece) * width + widest_padded_name + short_copy, '\0');
  for (std::size_t first = 0; first < names.size(); first += names_per_piece) {
    const std::size_t count = std::min(names_per_piece, names.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const std::string_view name = names[first + i];
      if (name.size() > width) return false;
      // Both writes have a fixed size, and the next name overwrites what they spill.
      char* const row = &padded[i * width];
      copy_name(names, name, row);
      std::memset(row + name.size(), 0, widest_padded_name);
    }
    use(std::string_view(padded.data(), count * width));
  }
  return true;
}

}  // namespace sluice
