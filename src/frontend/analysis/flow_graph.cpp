#include "frontend/analysis/flow_graph.hpp"

#include <fmt/format.h>

namespace sluice::frontend {
namespace {

template <class Map, class Make>
Id find_or(Map& known, const typename Map::key_type& key, Make make) {
  const auto [entry, is_new] = known.try_emplace(key);
  if (is_new) entry->second = make();
  return entry->second;
}

}  // namespace

FlowGraph::FlowGraph(Instances& instances, Texts& texts, ValueFlow& flow)
    : instances_(instances), texts_(texts), flow_(flow) {}

Id FlowGraph::add_vertex(const Place& place, Index label) {
  flow_.vertices.push_back({place, label});
  return checked_index(flow_.vertices.size() - 1, "vertices");
}

Id FlowGraph::add_vertex(const Place& place, const std::string& words, Cell cell) {
  return add_vertex(place,
                    texts_(fmt::format("{} {}", words, instances_.targets.name(target_of(cell)))));
}

void FlowGraph::add_edge(Id from, Id to, EdgeKind kind, Index site) {
  if (from != no_data && (from != to || kind != EdgeKind::flow))
    flow_.edges.push_back({from, to, kind, site});
}

Index FlowGraph::add_site(const Place& place) {
  flow_.sites.push_back(place);
  return checked_index(flow_.sites.size() - 1, "calls");
}

Place FlowGraph::place_within(const Instance& instance, const Place& written) {
  Place place = instance.place_of(written);
  if (instance.procedure->is_stub) place.function = texts_(instance.procedure->name);
  return place;
}

Id FlowGraph::variable(const Instance& instance, Var var) {
  const Var carrier = instance.procedure->variables[var].carrier;
  const Variable& own = instance.procedure->variables[carrier];
  return find_or(variables_, instance.first_node + carrier,
                 [&] { return add_vertex(place_within(instance, own.place), own.label); });
}

Id FlowGraph::input(Index instance, Cell cell) {
  const Instance& own = instances_.all()[instance];
  return find_or(inputs_, key_of(instance, cell), [&] {
    return add_vertex(place_within(own, own.procedure->place),
                      own.procedure->name + " starts with it in", cell);
  });
}

Id FlowGraph::output(Index instance, Cell cell) {
  const Instance& own = instances_.all()[instance];
  return find_or(outputs_, key_of(instance, cell),
                 [&] { return add_vertex(place_within(own, own.procedure->place)); });
}

Id FlowGraph::shared(Cell cell) {
  return find_or(shared_, cell, [&] { return add_vertex({}, "at any time in", cell); });
}

Id FlowGraph::store_into(Set cells) {
  return find_or(stores_, cells, [&] {
    const Id stored = add_vertex({});
    for (const Cell cell : instances_.sets[cells]) add_edge(stored, shared(cell));
    return stored;
  });
}

Id FlowGraph::load_from(Set cells) {
  return find_or(loads_, cells, [&] {
    const Id loaded = add_vertex({});
    for (const Cell cell : instances_.sets[cells]) add_edge(shared(cell), loaded);
    return loaded;
  });
}

Id FlowGraph::marked(Index mark, const Place& place, std::vector<Id> ValueFlow::Marks::*list) {
  const auto [rule, label] = instances_.program.marks[mark];
  return find_or(marks_, {mark, place}, [&, rule = rule, label = label] {
    return (flow_.marks[rule].*list).emplace_back(add_vertex(place, label));
  });
}

}  // namespace sluice::frontend
