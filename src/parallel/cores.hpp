#pragma once

#include "sluice/communicator.hpp"

namespace sluice {

/// The cores that this process may use, within any quota of processor time.
int count_cores();

/// Gives this thread, and so the programs that it starts, the cores of all OpenMP's places.
void unbind_from_first_place();

/// Collective. The number of threads that this rank should run: `requested` if that is not 0, else
/// OMP_NUM_THREADS, else its share of the cores that it may use. If a launcher has bound the rank
/// to fewer cores than that, this lifts the binding, but never beyond a SLURM job's cores.
int claim_cores(const Communicator& world, int requested);

}  // namespace sluice
