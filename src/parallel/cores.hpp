#pragma once

#include "sluice/communicator.hpp"

namespace sluice {

/// The cores that this process may use.
int count_cores();

/// Collective. The number of threads that this rank should run: `requested` if that is not 0, else
/// OMP_NUM_THREADS, else its share of the cores that it may use. If a launcher has bound the rank
/// to fewer cores than that, this lifts the binding.
int claim_cores(const Communicator& world, int requested);

}  // namespace sluice
