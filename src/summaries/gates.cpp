#include "summaries/gates.hpp"

#include "device/cycles.hpp"

namespace sluice {
namespace {

/// Against the flows, a vertex's value is the one gate that it has been found to flow into.
struct NextGate {
  static constexpr Index none = no_index, several = no_index - 1;

  KOKKOS_FUNCTION static void merge(Index& into, Index gate) {
    if (gate == none) return;
    Index known = atomic::load(into);
    if (known == none) known = atomic::replace(into, none, gate);
    if (known != none && known != gate && known != several) atomic::store(into, several);
  }

  KOKKOS_FUNCTION static Index finish(Index vertex, Index& gate) {
    if (gate == several) gate = vertex;
    return gate;
  }
};

void mark_sources(const DeviceArray<SiteArc>& arcs, const DeviceArray<Index>& gates) {
  for_each(
      "sluice::gates::mark", arcs.size(),
      KOKKOS_LAMBDA(Index i) { atomic::store(gates(arcs(i).from), NextGate::several); });
}

/// Sets each owned vertex's entry in `gates` to the vertex that is its gate.
Cycles find_gate_vertices(const DeviceShard& shard, const DeviceArray<Index>& gates) {
  const DeviceArray<Arc> flows = shard.flows;
  const Index owned = shard.vertices.owned();
  mark_sources(shard.calls, gates);
  mark_sources(shard.returns, gates);
  const DeviceCsr<> reversed = gather_rows(
      "sluice::gates::reversed", owned, flows.size(), KOKKOS_LAMBDA(Index i, const Emit<>& emit) {
        const Arc flow = flows(i);
        if (flow.to >= owned) {
          atomic::store(gates(flow.from), NextGate::several);
        } else if (flow.to != flow.from) {
          emit(flow.to, flow.from);
        }
      });
  return carry<NextGate>(reversed, gates);
}

void renumber(const DeviceArray<Index>& of_vertex, const DeviceArray<Index>& vertices) {
  const DeviceArray<Index> numbers =
      places_in("sluice::gates::numbers", vertices, of_vertex.size());
  for_each(
      "sluice::gates::renumber", of_vertex.size(), KOKKOS_LAMBDA(Index vertex) {
        if (of_vertex(vertex) != no_index) of_vertex(vertex) = numbers(of_vertex(vertex));
      });
}

}  // namespace

Gates find_gates(const DeviceShard& shard) {
  const DeviceArray<Arc> flows = shard.flows;
  const auto of_vertex = filled("sluice::gates::of_vertex", shard.vertices.owned(), NextGate::none);
  const Index suspects = find_gate_vertices(shard, of_vertex).suspects;
  const Gates gates{of_vertex,
                    select(
                        "sluice::gates::vertices", of_vertex.size(),
                        KOKKOS_LAMBDA(Index vertex) { return of_vertex(vertex) == vertex; }),
                    {}};
  renumber(of_vertex, gates.vertices);
  return {of_vertex, gates.vertices,
          gather_rows(
              "sluice::gates::flows", gates.count(), flows.size(),
              KOKKOS_LAMBDA(Index i, const Emit<>& emit) {
                const Index from = of_vertex(flows(i).from), to = gates.node_of(flows(i).to);
                if (to != no_index && to != from) emit(from, to);
              }),
          suspects};
}

}  // namespace sluice
