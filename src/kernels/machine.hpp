#pragma once

#include <cstdint>

#include "plan/sizes.hpp"
#include "sluice/communicator.hpp"

namespace sluice {

/// Collective. What the poorest rank has. A `memory` that is not 0 replaces its share of the
/// machine's, and may lower its share of the GPU's.
Machine describe_machine(const Communicator& world, std::uint64_t memory);

}  // namespace sluice
