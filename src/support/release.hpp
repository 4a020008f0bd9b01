#pragma once

#include <utility>

namespace sluice {

/// Frees what `owner` holds now rather than at the end of its scope, to lower the peak of memory.
template <class Owner>
void release(Owner& owner) {
  [[maybe_unused]] const Owner dropped = std::move(owner);
}

}  // namespace sluice
