#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "sluice/names.hpp"

namespace sluice {

inline constexpr std::size_t short_copy = 16;

/// Copies `name`, one of `names`, and may spoil up to `short_copy` bytes after the copy. A copy of
/// one fixed size is two instructions, where one of any size is a call.
inline void copy_name(const Names& names, std::string_view name, char* to) {
  const std::size_t readable = names.bytes().data() + names.bytes().size() - name.data();
  if (name.size() <= short_copy && readable >= short_copy) {
    std::memcpy(to, name.data(), short_copy);
  } else {
    std::copy(name.begin(), name.end(), to);
  }
}

}  // namespace sluice
