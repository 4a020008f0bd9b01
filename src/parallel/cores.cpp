#include "parallel/cores.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <sched.h>
#include <unistd.h>

#include "parallel/cgroups.hpp"
#include "parallel/collectives.hpp"
#include "parallel/launcher.hpp"

// Null in a program that has no OpenMP.
extern "C" {
[[gnu::weak]] int omp_get_num_places();
[[gnu::weak]] int omp_get_place_num_procs(int place);
[[gnu::weak]] void omp_get_place_proc_ids(int place, int* cores);
}

namespace sluice {
namespace {

cpu_set_t cores_of(pid_t process) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(process, sizeof cores, &cores);
  return cores;
}

/// With OMP_PROC_BIND, OpenMP has bound this thread to the first of its places before main().
cpu_set_t own_cores() {
  cpu_set_t own = cores_of(0);
  for (int place = 0; omp_get_num_places != nullptr && place < omp_get_num_places(); ++place) {
    std::vector<int> cores(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cores.data());
    for (const int core : cores) CPU_SET(core, &own);
  }
  return own;
}

int within(const CpuQuota& quota, int cores, int sharers) {
  if (quota.cores == 0) return cores;
  return std::min(cores, std::max(1, static_cast<int>(std::ceil(quota.cores)) / sharers));
}

int fair_share(const Communicator& machine, const cpu_set_t& own) {
  struct Claim {
    cpu_set_t cores;
    std::size_t group;
  };
  const CpuQuota quota = find_cpu_quota();
  const Claim claim{own, hash_value(quota.group)};
  int rivals = 0, in_group = 0;
  for (const Claim& other : all_gather<Claim>(machine, {&claim, 1}).items) {
    cpu_set_t common;
    CPU_AND(&common, &own, &other.cores);
    rivals += CPU_COUNT(&common) > 0 ? 1 : 0;
    in_group += other.group == claim.group ? 1 : 0;
  }
  return within(quota, std::max(1, CPU_COUNT(&own) / std::max(1, rivals)), std::max(1, in_group));
}

/// Open MPI binds each rank of a small job to one core, where its threads would take turns. The
/// parent is the launcher, whose cores are those that the job may use. SLURM's daemon is the
/// exception: it has all of a node's, whatever the job was given.
void widen_binding(const cpu_set_t& own) {
  cpu_set_t wider = cores_of(getppid());
  CPU_OR(&wider, &wider, &own);
  const bool is_in_slurm = number_in_environment("SLURM_JOB_ID", 0) != 0;
  if (is_in_slurm && CPU_COUNT(&wider) > number_in_environment("SLURM_CPUS_ON_NODE", 0)) return;
  sched_setaffinity(0, sizeof wider, &wider);
}

}  // namespace

int count_cores() {
  const cpu_set_t own = own_cores();
  return within(find_cpu_quota(), CPU_COUNT(&own), 1);
}

void unbind_from_first_place() {
  const cpu_set_t own = own_cores();
  sched_setaffinity(0, sizeof own, &own);
}

int claim_cores(const Communicator& world, int requested) {
  const cpu_set_t own = own_cores();
  const Communicator machine = split_by_machine(world);
  const int share = together(machine, [&] { return fair_share(machine, own); });

  if (requested == 0) requested = number_in_environment("OMP_NUM_THREADS", 0);
  if (requested <= 0) return share;
  if (requested > CPU_COUNT(&own) && find_launcher()) widen_binding(own);
  return requested;
}

}  // namespace sluice
