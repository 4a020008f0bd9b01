#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "sluice/communicator.hpp"
#include "sluice/resources.hpp"

namespace sluice {

/// Bytes of each kind of memory.
struct Memory {
  std::uint64_t host = 0;
  std::uint64_t gpu = 0;  ///< 0 if kernels run on the host
};

/// What one rank has.
struct Machine {
  bool has_gpu() const { return budget.gpu > 0; }

  /// The most ranks that can share a graph shard, and leave every crew the same size.
  std::uint64_t crew_size(std::uint64_t graph_shards) const {
    const std::uint64_t common = std::gcd(neighbours, ranks / graph_shards);
    std::uint64_t size = std::min(common, largest_crew);
    while (common % size != 0) --size;
    return size;
  }

  std::uint64_t ranks = 1;
  std::uint64_t threads = 1;  ///< that run a kernel at once
  Memory budget;              ///< what the user allows
  Memory present;             ///< what there is, if that is more
  /// If not, the budget is the rank's share of the machine, and its crew's memory counts in part.
  bool is_budget_given = true;
  std::uint64_t neighbours = 1;  ///< divides the ranks that can share memory on every machine
  std::uint64_t largest_crew = ~std::uint64_t{0};
  std::uint64_t host_threads = 1;
};

/// Collective. What the poorest rank has. A `wanted.memory` that is not 0 is the budget on the
/// host, and may lower that on the GPU. Otherwise the budget is the rank's share of what there is.
Machine describe_machine(const Communicator& world, const Resources& wanted);

}  // namespace sluice
