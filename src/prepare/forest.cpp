#include "prepare/forest.hpp"

namespace sluice {
namespace {

using Direction = Levels::Direction;

struct Parents {
  DeviceArray<Index> of_row;  ///< `no_index` for a root
  DeviceArray<float> reach;   ///< an estimate of the vertices that the row reaches
};

struct Successor {
  /// No tie is left to the order of the edges, which differs between ranks. Of two rows, only
  /// the lower can lead to the other.
  KOKKOS_FUNCTION bool beats(const Successor& other) const {
    return reach != other.reach ? reach > other.reach : reach > 0 && row < other.row;
  }

  Index row = no_index;
  float reach = 0;
};

/// The closures of a row's two largest successors are taken to overlap by half of the smaller. That
/// grows exponentially along a path, so the smaller never adds more than there are rows.
Parents choose_parents(const Condensed& condensed) {
  const SweptGraph graph = condensed.graph;
  Parents parents{allocate<Index>("sluice::forest::parents", graph.inner_rows()),
                  allocate<float>("sluice::forest::reach", graph.inner_rows())};
  const auto rows = static_cast<float>(graph.rows());
  const auto choose = KOKKOS_LAMBDA(Index row) {
    Successor best, second;
    bool leaves_shard = false;
    for (const Index next : graph.successors.row(row)) {
      leaves_shard |= next >= graph.inner_rows();
      if (next >= graph.inner_rows() || next == best.row) continue;
      if (const Successor rival{next, parents.reach(next)}; rival.beats(best)) {
        second = best;
        best = rival;
      } else if (rival.beats(second)) {
        second = rival;
      }
    }
    parents.of_row(row) = best.row;
    parents.reach(row) = float(graph.vertex_count(row) + (leaves_shard ? 1 : 0)) + best.reach +
                         (second.reach / 2 < rows ? second.reach / 2 : rows);
  };
  condensed.levels.for_each_row("sluice::forest::parents", Direction::backward, choose);
  return parents;
}

DeviceArray<Start> find_starts(const LayerNodes& nodes, const DeviceArray<Index>& row_of,
                               const DeviceArray<float>& reach, bool may_rise) {
  DeviceArray<Start> starts = allocate<Start>("sluice::forest::starts", nodes.owned);
  for_each(
      "sluice::forest::starts", nodes.owned, KOKKOS_LAMBDA(Index vertex) {
        const Index sinking = row_of(vertex), node = may_rise ? nodes.rising(vertex) : no_index;
        const Index rising = node == no_index || reach(row_of(node)) == 0 ? sinking : row_of(node);
        starts(vertex) =
            reach(rising) > reach(sinking) ? Start{{rising, sinking}} : Start{{sinking, rising}};
      });
  return starts;
}

/// Each row's place in pre-order. The trees follow each other as their roots do in the graph.
DeviceArray<Index> number_in_preorder(const Levels& levels, const DeviceArray<Index>& parents,
                                      const DeviceArray<Index>& in_graph_order) {
  const auto rows = static_cast<Index>(parents.size());
  const DeviceCsr<> children = gather_rows(
      "sluice::forest::children", rows, rows, KOKKOS_LAMBDA(Index row, const Emit<>& emit) {
        if (parents(row) != no_index) emit(parents(row), row);
      });
  // A row's entry is the size of its subtree, until its parent replaces that by its place.
  DeviceArray<Index> places = allocate<Index>("sluice::forest::places", rows);
  levels.for_each_row(
      "sluice::forest::sizes", Direction::forward, KOKKOS_LAMBDA(Index row) {
        Index size = 1;
        for (const Index child : children.row(row)) size += places(child);
        places(row) = size;
      });

  const DeviceArray<Index> firsts =
      allocate<Index>("sluice::forest::firsts", in_graph_order.size());
  for_each(
      "sluice::forest::trees", firsts.size(), KOKKOS_LAMBDA(Index i) {
        firsts(i) = parents(in_graph_order(i)) == no_index ? places(in_graph_order(i)) : 0;
      });
  scan("sluice::forest::trees", firsts);
  for_each(
      "sluice::forest::roots", firsts.size(), KOKKOS_LAMBDA(Index i) {
        if (parents(in_graph_order(i)) == no_index) places(in_graph_order(i)) = firsts(i);
      });

  levels.for_each_row(
      "sluice::forest::places", Direction::backward, KOKKOS_LAMBDA(Index row) {
        sort_row(children.row(row),
                 [&](Index child) { return Word{~places(child)} << 32 | child; });
        Index next = places(row) + 1;
        for (const Index child : children.row(row)) {
          const Index size = places(child);
          places(child) = next;
          next += size;
        }
      });
  return places;
}

}  // namespace

void order_rows(const Condensed& condensed, const LayerNodes& nodes, const RowNumbers& rows,
                bool may_rise, QueryOrder& order) {
  Parents parents = choose_parents(condensed);
  order.starts = find_starts(nodes, rows.of_node, parents.reach, may_rise);
  parents.reach = {};
  order.places = number_in_preorder(condensed.levels, parents.of_row, rows.in_graph_order);
}

}  // namespace sluice
