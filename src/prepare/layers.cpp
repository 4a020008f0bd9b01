#include "prepare/layers.hpp"

namespace sluice {
namespace {

/// One whose edges outnumber its ends gets a middle.
bool has_middle(const Bridges& bridges, Index bridge) {
  const std::size_t sources = bridges.sources(bridge).size(),
                    targets = bridges.targets(bridge).size();
  return sources * targets > sources + targets;
}

/// Collective over the crew at work. The members' bridges as arcs between places.
DeviceArray<Arc> span_bridges(const Bridges& bridges, std::uint64_t first_middle, Index& middles) {
  const Communicator& members = Crew::at_work().members();
  std::uint64_t own_middles = 0;
  for (Index bridge = 0; bridge < bridges.count(); ++bridge) {
    own_middles += has_middle(bridges, bridge) ? 1 : 0;
  }
  const Blocks numbers = Blocks::of_sizes(members, own_middles);
  checked_index(first_middle + numbers.total(), "nodes");
  middles = static_cast<Index>(numbers.total());

  auto middle = static_cast<Index>(first_middle + numbers.of(members.rank()).begin);
  Buffer<Arc> arcs;
  arcs.reserve(bridges.end_count());
  for (Index bridge = 0; bridge < bridges.count(); ++bridge) {
    const std::span<const Index> sources = bridges.sources(bridge),
                                 targets = bridges.targets(bridge);
    if (!has_middle(bridges, bridge)) {
      for (const Index source : sources) {
        for (const Index target : targets) arcs.push_back({source, target});
      }
      continue;
    }
    for (const Index source : sources) arcs.push_back({source, middle});
    for (const Index target : targets) arcs.push_back({middle, target});
    ++middle;
  }
  return join("sluice::layers::summaries", std::move(arcs));
}

/// Item i is a flow; or past those, a summary's arc, a call, a return, a jump, and last a gate.
struct ListEdges {
  KOKKOS_FUNCTION void operator()(std::size_t i, const Emit<>& emit) const {
    if (i < flows.size()) return sink(flows(i).from, flows(i).to, emit);
    if ((i -= flows.size()) < summaries.size()) {
      const Arc arc = summaries(i);
      sink(arc.from, arc.to, emit);
      return link(nodes.rising(arc.from), nodes.rising(arc.to), emit);
    }
    if ((i -= summaries.size()) < calls.size()) return sink(calls(i).from, calls(i).to, emit);
    if ((i -= calls.size()) < returns.size()) {
      const Index from = returns(i).from;
      return enter(nodes.can_rise ? nodes.rising(from) : from, returns(i).to, emit);
    }
    if ((i -= returns.size()) < jumps.size()) return enter(jumps(i).from, jumps(i).to, emit);
    const auto gate = static_cast<Index>(i - jumps.size());
    for (const Index next : gate_flows.row(gate)) emit(nodes.of_gate(gate), nodes.of_gate(next));
  }

  KOKKOS_FUNCTION static void link(Index from, Index to, const Emit<>& emit) {
    if (to != no_index && to != from) emit(from, to);
  }
  KOKKOS_FUNCTION void sink(Index from, Index to, const Emit<>& emit) const {
    link(nodes.sinking(from), nodes.sinking(to), emit);
  }
  /// From a node into both layers.
  KOKKOS_FUNCTION void enter(Index node, Index to, const Emit<>& emit) const {
    link(node, nodes.sinking(to), emit);
    link(node, nodes.rising(to), emit);
  }

  LayerNodes nodes;
  DeviceArray<Arc> flows, summaries, jumps{};
  DeviceArray<SiteArc> calls{}, returns{};
  DeviceCsr<> gate_flows{};
};

}  // namespace

LayeredGraph make_layers(const DeviceShard& shard, const Gates& gates, const Bridges& bridges,
                         Matching matching, bool can_rise) {
  LayerNodes nodes{shard.vertices.owned(), shard.count_ghosts(), 0, 0, can_rise, {}};
  const DeviceArray<Arc> summaries =
      span_bridges(bridges, nodes.owned + nodes.ghosts, nodes.middles);
  if (can_rise) {
    nodes.gates = gates.count();
    nodes.gate_of = gates.of_vertex;
  }

  ListEdges list{nodes, shard.flows, summaries};
  if (matching != Matching::same_level) {
    list.calls = shard.calls;
    list.jumps = shard.jumps;
  }
  if (can_rise || matching == Matching::any) list.returns = shard.returns;
  if (can_rise) list.gate_flows = gates.flows;

  const std::uint64_t doubled = summaries.size() + list.returns.size() + list.jumps.size();
  const std::uint64_t items = list.flows.size() + list.calls.size() + doubled + nodes.gates;
  checked_index(items + doubled + list.gate_flows.items.size(), "edges");
  checked_index(2 * (std::uint64_t{nodes.ghosts} + nodes.middles) + nodes.owned + nodes.gates,
                "nodes");
  return {nodes, gather_rows("sluice::layers::successors", nodes.all(), items, list)};
}

}  // namespace sluice
