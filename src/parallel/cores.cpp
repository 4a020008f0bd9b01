#include "parallel/cores.hpp"

#include <algorithm>
#include <cstdlib>

#include <sched.h>
#include <unistd.h>

#include "parallel/collectives.hpp"

namespace sluice {
namespace {

cpu_set_t cores_of(pid_t process) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(process, sizeof cores, &cores);
  return cores;
}

int fair_share(const Communicator& machine, const cpu_set_t& own) {
  int rivals = 0;
  for (const cpu_set_t& other : all_gather<cpu_set_t>(machine, {&own, 1}).items) {
    cpu_set_t common;
    CPU_AND(&common, &own, &other);
    if (CPU_COUNT(&common) > 0) ++rivals;
  }
  return std::max(1, CPU_COUNT(&own) / std::max(1, rivals));
}

}  // namespace

int count_cores() {
  const cpu_set_t own = cores_of(0);
  return CPU_COUNT(&own);
}

int claim_cores(const Communicator& world, int requested) {
  const cpu_set_t own = cores_of(0);
  const Communicator machine = split_by_machine(world);
  const int share = together(machine, [&] { return fair_share(machine, own); });

  const char* variable = std::getenv("OMP_NUM_THREADS");
  if (requested == 0 && variable != nullptr) requested = std::atoi(variable);
  if (requested <= 0) return share;

  // Open MPI binds each rank of a small job to one core, where its threads would take turns. The
  // parent is the launcher, whose cores are those that the job may use.
  if (world.native() != MPI_COMM_NULL && requested > CPU_COUNT(&own)) {
    cpu_set_t wider = cores_of(getppid());
    CPU_OR(&wider, &wider, &own);
    sched_setaffinity(0, sizeof wider, &wider);
  }
  return requested;
}

}  // namespace sluice
