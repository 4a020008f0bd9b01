#include "frontend/analysis/points_to.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "graph/components.hpp"

namespace sluice::frontend {

using Kind = PointsTo::Constraint::Kind;

Index PointsTo::add_nodes(std::size_t count) {
  const Index first = Index(nodes_.size()), end = checked_index(first + count, "pointers");
  for (Index node = first; node < end; ++node) nodes_.push_back({node});
  return first;
}

Index PointsTo::leader(Index node) {
  while (nodes_[node].leader != node)
    node = nodes_[node].leader = nodes_[nodes_[node].leader].leader;
  return node;
}

Index PointsTo::content_of(Index target) {
  if (target < contents_.size() && contents_[target] != no_index) return contents_[target];
  const Index start = targets_.unshifted(target);
  contents_.resize(targets_.size(), no_index);
  if (contents_[start] == no_index) contents_[start] = add_nodes(1);
  return contents_[target] = contents_[start];
}

Set PointsTo::stored_at(Index target) {
  const bool is_used = target < contents_.size() && contents_[target] != no_index;
  return is_used ? targets_of(contents_[target]) : empty_set;
}

void PointsTo::absorb(Index node, Set targets) {
  Set& own = nodes_[leader(node)].targets;
  own = sets_.unite(own, targets);
}

void PointsTo::add_copy(Index to, Index from) {
  to = leader(to);
  from = leader(from);
  if (to == from || !copies_.insert(key_of(from, to)).second) return;
  nodes_[from].copies.push_back(to);
  absorb(to, nodes_[from].passed_on);
}

void PointsTo::add_constraint(Index pointer, Constraint constraint) {
  nodes_[pointer].constraints.push_back(constraint);
}

std::vector<Index> PointsTo::merge_cycles() {
  Csr<> copies;
  for (Index node = 0; node < nodes_.size(); ++node, copies.end_row()) {
    for (const Index to : nodes_[node].copies) copies.items.push_back(leader(to));
  }
  const Components cycles = find_components(copies);
  std::vector<Index> leaders(cycles.count, no_index);
  for (Index node = 0; node < nodes_.size(); ++node) {
    Node& member = nodes_[node];
    if (member.leader != node) continue;
    Index& first = leaders[cycles.of_node[node]];
    if (first == no_index) first = node;
    if (first == node) continue;
    Node& head = nodes_[first];
    head.targets = sets_.unite(head.targets, member.targets);
    if (head.passed_on != member.passed_on) head.passed_on = empty_set;
    head.copies.insert(head.copies.end(), member.copies.begin(), member.copies.end());
    head.constraints.insert(head.constraints.end(), member.constraints.begin(),
                            member.constraints.end());
    member = {first};
  }
  std::erase(leaders, no_index);
  for (const Index node : leaders) {
    std::vector<Index>& list = nodes_[node].copies;
    for (Index& to : list) to = leader(to);
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  return leaders;
}

Set PointsTo::move(Set targets, Constraint by) {
  by.other = 0;
  const auto [entry, is_new] = moves_.try_emplace({targets, by});
  if (!is_new) return entry->second;
  std::vector<Index> moved;
  for (const Index target : sets_[targets]) {
    moved.push_back(by.kind == Kind::shift   ? targets_.shifted(target)
                    : by.kind == Kind::widen ? targets_.widened(target)
                                             : targets_.field(target, by.layout, by.offset));
  }
  std::erase(moved, no_index);
  return entry->second = sets_.of(std::move(moved));
}

void PointsTo::pass_on(Index node) {
  const Set all = nodes_[node].targets;
  const std::span<const Index> old = sets_[std::exchange(nodes_[node].passed_on, all)];
  for (const Index to : nodes_[node].copies) absorb(to, all);
  if (nodes_[node].constraints.empty()) return;

  std::vector<Index> news;
  std::set_difference(sets_[all].begin(), sets_[all].end(), old.begin(), old.end(),
                      std::back_inserter(news));
  const Set added = sets_.of(std::move(news));
  // Loads and stores add nodes, which moves the lists.
  for (const Constraint& constraint : std::vector(nodes_[node].constraints)) {
    if (constraint.kind != Kind::load && constraint.kind != Kind::store) {
      absorb(constraint.other, move(added, constraint));
      continue;
    }
    for (const Index target : sets_[added]) {
      if (targets_.object(targets_[target].object).kind == Object::Kind::function) continue;
      constraint.kind == Kind::load ? add_copy(constraint.other, content_of(target))
                                    : add_copy(content_of(target), constraint.other);
    }
  }
}

bool PointsTo::run_wave() {
  bool has_worked = false;
  for (const Index node : merge_cycles()) {
    if (nodes_[node].targets == nodes_[node].passed_on) continue;
    pass_on(node);
    has_worked = true;
  }
  return has_worked;
}

}  // namespace sluice::frontend
