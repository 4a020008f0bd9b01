#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "sluice/names.hpp"
#include "threads/scan.hpp"

namespace sluice {

/// The list of `name_at(0)` to `name_at(count - 1)`, made by all threads.
template <class NameAt>
Names pack_names(std::uint64_t count, NameAt name_at) {
  Buffer<char> bytes;
  Buffer<std::uint64_t> ends(count);
  // Each name is made one larger, so that an empty one is put too.
  lay_out(
      count, [&](std::uint64_t i) { return name_at(i).size() + 1; },
      [&](std::uint64_t total) { bytes.resize(total - count); },
      [&](std::uint64_t i, std::uint64_t start) {
        const std::string_view name = name_at(i);
        std::copy(name.begin(), name.end(), bytes.data() + (start - i));
        ends[i] = start - i + name.size();
      });
  return Names::packed(std::move(bytes), std::move(ends));
}

}  // namespace sluice
