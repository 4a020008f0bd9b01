#include <algorithm>
#include <numeric>
#include <string>

#include "kernels/gpus.hpp"
#include "kernels/machine.hpp"
#include "parallel/collectives.hpp"
#include "parallel/cores.hpp"
#include "parallel/crew.hpp"
#include "parallel/host_memory.hpp"
#include "sluice/runtime.hpp"
#include "support/kokkos.hpp"

namespace sluice {
namespace {

/// Collective over the ranks of one machine.
std::uint64_t count_sharers(const Communicator& machine, const Gpu& own) {
  const auto all = together(machine, [&] { return all_gather<Gpu>(machine, {&own, 1}).items; });
  return std::count_if(all.begin(), all.end(),
                       [&](const Gpu& gpu) { return gpu.address == own.address; });
}

std::uint64_t min_over(const Communicator& ranks, std::uint64_t value) {
  return ~max_over(ranks, ~value);
}

/// Collective. A GPU's arrays are its own, so ranks with GPUs share none.
std::uint64_t count_neighbours(const Communicator& world, const Communicator& machine) {
  throw_if_any_failed(world);
  const std::uint64_t own =
      together(machine, [&] { return device_is_host && Crew::can_form(machine); }) ? machine.size()
                                                                                   : 1;
  const std::vector<std::uint64_t> all = all_gather<std::uint64_t>(world, {&own, 1}).items;
  return std::accumulate(all.begin(), all.end(), own, std::gcd<std::uint64_t, std::uint64_t>);
}

}  // namespace

Machine describe_machine(const Communicator& world, const Resources& wanted) {
  const std::uint64_t memory = wanted.memory;
  const Gpu gpu = own_gpu();
  const Communicator machine = split_by_machine(world);
  const Memory share{min_over(world, host_memory() / machine.size()),
                     min_over(world, gpu.free_memory / count_sharers(machine, gpu))};
  const Memory budget = memory > 0 ? Memory{memory, std::min(memory, share.gpu)} : share;
  return {static_cast<std::uint64_t>(world.size()),
          min_over(world, Device().concurrency()),
          budget,
          {std::max(budget.host, share.host), share.gpu},
          memory > 0,
          count_neighbours(world, machine),
          wanted.crew > 0 ? std::uint64_t(wanted.crew) : ~std::uint64_t{0},
          min_over(world, Backend::threads())};
}

Backend::Backend(const Communicator& world, int threads) {
  try {
    world.together([&] {
      threads = claim_cores(world, threads);
      const Communicator machine = split_by_machine(world);
      Gpu gpu;
      machine.together([&] {
        start_kokkos(threads, machine.rank() % std::max(1, count_gpus()));
        gpu = own_gpu();
      });
      if (!device_is_host) ranks_per_gpu_ = int(max_over(world, count_sharers(machine, gpu)));
    });
  } catch (...) {
    if (Kokkos::is_initialized()) Kokkos::finalize();  // it was another rank that failed
    throw;
  }
}

Backend::~Backend() { Kokkos::finalize(); }

int Backend::threads() { return Kokkos::DefaultHostExecutionSpace().concurrency(); }

std::string Backend::name() { return Device::name(); }

std::string Backend::kokkos_version() {
  return std::to_string(KOKKOS_VERSION / 10000) + '.' + std::to_string(KOKKOS_VERSION / 100 % 100) +
         '.' + std::to_string(KOKKOS_VERSION % 100);
}

}  // namespace sluice
