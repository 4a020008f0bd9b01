#pragma once

#include "device/peel.hpp"

namespace sluice {

/// For each node, the *leader* of its strongly connected component, which is the lowest node there.
/// `suspects` ascend, and hold every node that lies on a cycle or after one.
DeviceArray<Index> find_leaders(const DeviceCsr<>& graph, const DeviceArray<Index>& suspects);

struct Cycles {
  /// What carry() takes at its peak, beside its arguments.
  static double peak_bytes(double nodes, double edges, double suspects);

  DeviceArray<Index> leaders;
  Index suspects;
};

/// Like peel(), but for any graph: the nodes of a component end with the value of their leader, to
/// which all of theirs are added.
template <class Rule>
Cycles carry(const DeviceCsr<>& graph, const DeviceArray<Index>& values) {
  const DeviceArray<Index> left = peel<Rule>(graph, values);
  const DeviceArray<Index> leaders = find_leaders(graph, left);
  if (left.size() == 0) return {leaders, 0};

  const DeviceCsr<> merged = gather_rows(
      "sluice::carry::merged", graph.rows(), left.size(),
      KOKKOS_LAMBDA(Index i, const Emit<>& emit) {
        const Index leader = leaders(left(i));
        for (const Index next : graph.row(left(i))) {
          if (leaders(next) != leader) emit(leader, leaders(next));
        }
      });
  for_each(
      "sluice::carry::gather", left.size(), KOKKOS_LAMBDA(Index i) {
        if (leaders(left(i)) != left(i)) Rule::merge(values(leaders(left(i))), values(left(i)));
      });
  peel<Rule>(
      merged, values, Index(left.size()), KOKKOS_LAMBDA(Index i) { return left(i); });
  for_each(
      "sluice::carry::scatter", left.size(), KOKKOS_LAMBDA(Index i) {
        if (leaders(left(i)) != left(i)) values(left(i)) = values(leaders(left(i)));
      });
  return {leaders, Index(left.size())};
}

}  // namespace sluice
