// Kokkos::WorkGraphPolicy runs once: a second launch silently does nothing, and a new policy
// allocates a new queue. This refills the old queue instead, with the policy's own three kernels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graph/csr.hpp"
#include "support/checked.hpp"
#include "support/kokkos.hpp"

namespace sluice {

/// Tasks that wait for each other, to be run any number of times.
class WorkGraph {
 public:
  /// Row t lists the tasks that wait for task t. There must be no cycle.
  explicit WorkGraph(const Csr<>& dependents) {
    // The policy counts in signed 32-bit integers, and does not check them.
    checked_index(2 * dependents.items.size(), "ends of links between blocks");
    graph_.row_map = upload_signed("sluice::work_graph::starts", dependents.starts);
    graph_.entries = upload_signed("sluice::work_graph::dependents", dependents.items);
    policy_.emplace(graph_);
  }

  template <class Task>
  void run(const std::string& label, const Task& task) {
    if constexpr (queue_layout_is_known) {
      const std::size_t tasks = graph_.numRows();
      refill<Policy::TagInit>(2 * tasks + 2);  // ready tasks, waiting counts, and two cursors
      refill<Policy::TagCount>(graph_.entries.size());
      refill<Policy::TagReady>(tasks);
    } else {
      policy_.emplace(graph_);
    }
    Kokkos::parallel_for(label, *policy_, task);
  }

 private:
  using Policy = Kokkos::WorkGraphPolicy<std::int32_t, Device>;

  /// The queue's length is private to the policy, and a wrong guess would lose tasks.
  static constexpr bool queue_layout_is_known = KOKKOS_VERSION < 50000;

  static DeviceArray<std::int32_t> upload_signed(const std::string& label,
                                                 const std::vector<Index>& items) {
    return upload(label, std::vector<std::int32_t>(items.begin(), items.end()));
  }

  template <class Step>
  void refill(std::size_t count) const {
    using Items = Kokkos::RangePolicy<Device, Kokkos::IndexType<std::int32_t>, Step>;
    Kokkos::parallel_for("sluice::work_graph::refill", Items(0, static_cast<std::int32_t>(count)),
                         *policy_);
  }

  Policy::graph_type graph_;
  std::optional<Policy> policy_;  // which cannot be assigned
};

}  // namespace sluice
