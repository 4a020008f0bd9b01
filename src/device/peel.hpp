// Carries a value along the edges of a graph in topological order, on all threads. A node is taken
// when its last predecessor has been (Kahn's algorithm), by the thread that took that one.
//
// A Rule has two static functions. `merge(into, value)` adds a value to a node's, atomically, with
// a result that no order of the calls changes. `finish(node, value)` is called once all have been
// added. It may change the node's value, and returns the one to add to its successors'.
#pragma once

#include "device/device_csr.hpp"
#include "device/work_queue.hpp"

namespace sluice {

template <class Rule>
struct Peeler {
  // `waiting` is 0 for a node with no predecessor, and otherwise counts down to this. So the test
  // for a node to start from never races with the countdown.
  static constexpr Index taken = 1;

  KOKKOS_FUNCTION bool operator()(Index node, WorkList& list) const {
    const Index passed = Rule::finish(node, values(node));
    for (const Index next : graph.row(node)) {
      Rule::merge(values(next), passed);
      atomic::fence();
      if (atomic::add(waiting(next), ~Index{0}) != taken + 1) continue;
      atomic::fence();
      list.add(next);
    }
    return true;
  }

  DeviceCsr<> graph;
  DeviceArray<Index> values, waiting;
};

/// Starts from those of the nodes `candidate(0)` to `candidate(count - 1)` that have no
/// predecessor. Returns the nodes that it left: those that lie on a cycle or after one.
template <class Rule, class Candidate>
DeviceArray<Index> peel(const DeviceCsr<>& graph, const DeviceArray<Index>& values, Index count,
                        const Candidate& candidate) {
  const DeviceArray<Index> waiting = filled<Index>("sluice::peel::waiting", graph.rows(), 0);
  for_each(
      "sluice::peel::count", graph.items.size(), KOKKOS_LAMBDA(Index edge) {
        Index& predecessors = waiting(graph.items(edge));
        if (atomic::add(predecessors, 1) == 0) atomic::add(predecessors, Peeler<Rule>::taken);
      });

  const Peeler<Rule> peeler{graph, values, waiting};
  WorkQueue queue("sluice::peel::queue", graph.rows());
  const auto begin = KOKKOS_LAMBDA(Index i, WorkList & list) {
    if (atomic::load(waiting(candidate(i))) == 0) list.add(candidate(i));
  };
  queue.start("sluice::peel::start", {count}, begin, peeler);
  while (queue.resume("sluice::peel::resume", peeler)) continue;

  return select(
      "sluice::peel::left", graph.rows(),
      KOKKOS_LAMBDA(Index node) { return waiting(node) > Peeler<Rule>::taken; });
}

/// Starts from every node that has no predecessor.
template <class Rule>
DeviceArray<Index> peel(const DeviceCsr<>& graph, const DeviceArray<Index>& values) {
  return peel<Rule>(
      graph, values, graph.rows(), KOKKOS_LAMBDA(Index node) { return node; });
}

}  // namespace sluice
