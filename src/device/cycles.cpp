// Strongly connected components, in the steps of Slota, Rajamanickam and Madduri ("BFS and
// coloring-based parallel algorithms for strongly connected components", 2014): trim, split, and
// finish with Tarjan's algorithm. Peeling from both ends leaves the *core*, the nodes that lie
// between cycles. It falls into pieces that no edge joins, and each of those is one task.
#include "device/cycles.hpp"

#include <algorithm>
#include <vector>

#include "device/stable_order.hpp"
#include "graph/components.hpp"
#include "threads/threads.hpp"

namespace sluice {
namespace {

struct NoValue {
  KOKKOS_FUNCTION static void merge(Index& /*into*/, Index /*value*/) {}
  KOKKOS_FUNCTION static Index finish(Index /*node*/, Index& /*value*/) { return 0; }
};

/// The edges between `nodes`, reversed, with each node numbered by its place in that list.
DeviceCsr<> reverse_among(const DeviceCsr<>& graph, const DeviceArray<Index>& nodes) {
  const DeviceArray<Index> places = places_in("sluice::cycles::places", nodes, graph.rows());
  return gather_rows(
      "sluice::cycles::subgraph", Index(nodes.size()), nodes.size(),
      KOKKOS_LAMBDA(Index i, const Emit<>& emit) {
        for (const Index next : graph.row(nodes(i))) {
          if (places(next) != no_index) emit(places(next), i);
        }
      });
}

/// Disjoint sets that many threads join at once. A parent only ever changes to a lower node of the
/// same set, so a stale read costs a step, and the root is the lowest node.
struct Sets {
  KOKKOS_FUNCTION Index root(Index node) const {
    for (Index parent = atomic::load(parents(node)); parent != node;) {
      const Index grandparent = atomic::load(parents(parent));
      if (grandparent != parent) atomic::store(parents(node), grandparent);
      node = parent;
      parent = grandparent;
    }
    return node;
  }

  KOKKOS_FUNCTION void join(Index first, Index second) const {
    while ((first = root(first)) != (second = root(second))) {
      const Index low = first < second ? first : second, high = first < second ? second : first;
      if (atomic::replace(parents(high), high, low) == high) return;
    }
  }

  DeviceArray<Index> parents;
};

/// For each of `nodes`, which no edge leaves, the lowest node of its piece.
DeviceArray<Index> find_pieces(const DeviceCsr<>& graph, const DeviceArray<Index>& nodes) {
  const Sets sets{count_up("sluice::cycles::sets", graph.rows())};
  for_each(
      "sluice::cycles::join", nodes.size(), KOKKOS_LAMBDA(Index i) {
        for (const Index next : graph.row(nodes(i))) sets.join(nodes(i), next);
      });
  return tabulate<Index>(
      "sluice::cycles::pieces", nodes.size(),
      KOKKOS_LAMBDA(Index i) { return sets.root(nodes(i)); });
}

/// The leaders of a graph whose pieces are runs of equal `pieces`. A depth-first search is the work
/// of one thread, so it is left to the host, whose threads are far faster than a GPU's.
DeviceArray<Index> search_pieces(const DeviceCsr<>& graph, const DeviceArray<Index>& piece_array) {
  const HostArray<Index> starts = on_host(graph.starts), items = on_host(graph.items);
  const HostArray<Index> pieces = on_host(piece_array);
  const auto border = [&](std::uint64_t node) {
    if (node == 0) return Index{0};
    return Index(std::upper_bound(pieces.begin(), pieces.end(), pieces[node - 1]) - pieces.begin());
  };

  const Range share = Crew::at_work().share_of(pieces.size());
  const Index own = border(share.begin);
  Buffer<Index> leaders(border(share.end) - own);
  for_each_stretch(share.size(), [&](Range stretch) {
    const Index first = border(share.begin + stretch.begin),
                last = border(share.begin + stretch.end);
    const Components found = find_components(starts.subspan(first, last - first + 1), items, first);
    std::vector<Index> lowest(found.count, no_index);
    for (Index node = first; node < last; ++node) {
      Index& leader = lowest[found.of_node[node - first]];
      leaders[node - own] = leader = std::min(leader, node);
    }
  });
  return join("sluice::cycles::found", std::move(leaders));
}

}  // namespace

DeviceArray<Index> find_leaders(const DeviceCsr<>& graph, const DeviceArray<Index>& suspects) {
  DeviceArray<Index> leaders = count_up("sluice::cycles::leaders", graph.rows());
  if (suspects.size() == 0) return leaders;

  DeviceCsr<> part = reverse_among(graph, suspects);
  DeviceArray<Index> core =
      peel<NoValue>(part, allocate<Index>("sluice::cycles::unused", part.rows()));
  const Sorted by_piece = stable_order(find_pieces(part, core), part.rows());
  core = pick("sluice::cycles::core", core, by_piece.order);
  part = reverse_among(part, core);

  const DeviceArray<Index> found = search_pieces(part, by_piece.keys);
  for_each(
      "sluice::cycles::leaders", core.size(),
      KOKKOS_LAMBDA(Index i) { leaders(suspects(core(i))) = suspects(core(found(i))); });
  return leaders;
}

double Cycles::peak_bytes(double nodes, double edges, double suspects) {
  const double suspect_share = suspects / std::max(1.0, nodes), list = sizeof(Index) * suspects;
  const double part = DeviceCsr<>::bytes(suspects, suspect_share * edges);
  const double leaders = sizeof(Index) * nodes, places = leaders, waiting = leaders;
  const double searching = places + 2 * part + stable_order_bytes(suspects) + 2 * list;
  const double merged = DeviceCsr<>::bytes(nodes, suspect_share * edges);
  return leaders + list + std::max(searching, merged + waiting);
}

}  // namespace sluice
