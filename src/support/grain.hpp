#pragma once

#include <cstddef>

namespace sluice {

/// How finely kernels share out their work, which never changes what they compute.
struct Grain {
  std::size_t items_per_task;  ///< of a loop over cheap items
  std::size_t kept_items;      ///< that a thread keeps in its own list of work; a power of two
  std::size_t team_size;       ///< of a team that goes through narrow levels
};

inline constexpr Grain cpu_grain{4096, 1024, 1};
inline constexpr Grain gpu_grain{1, 16, 512};

/// Tests set this, to run a GPU's grain on a CPU.
inline const Grain* forced_grain = nullptr;

}  // namespace sluice
