#pragma once

#include <cstdint>

#include "sluice/communicator.hpp"

namespace sluice {

/// Bytes of each kind of memory.
struct Memory {
  std::uint64_t host = 0;
  std::uint64_t gpu = 0;  ///< 0 if kernels run on the host
};

/// What one rank has.
struct Machine {
  bool has_gpu() const { return budget.gpu > 0; }

  std::uint64_t ranks = 1;
  std::uint64_t threads = 1;  ///< that run a kernel at once
  Memory budget;              ///< what the user allows
  Memory present;             ///< what there is, if that is more
};

/// Collective. What the poorest rank has. A `memory` that is not 0 is the budget on the host, and
/// may lower that on the GPU. Otherwise the budget is the rank's share of what there is.
Machine describe_machine(const Communicator& world, std::uint64_t memory);

}  // namespace sluice
