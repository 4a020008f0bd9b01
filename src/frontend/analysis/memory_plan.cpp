#include "frontend/analysis/memory_plan.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "support/bits.hpp"

namespace sluice::frontend {

MemoryPlan::MemoryPlan(Instances& instances, std::uint64_t budget)
    : instances_(instances), calls_(instances) {
  // What the calls cost is known only with the interfaces, which are slow to find for all cells.
  count_accesses();
  share_past(budget / 2);
  find_interfaces();
  count_calls();
  if (share_past(budget)) find_interfaces();
}

void MemoryPlan::count_accesses() {
  struct Accesses {
    std::uint64_t count = 0;
    bool reads = false, writes = false;
  };
  std::map<Set, Accesses> by_set;
  for (const Instance& instance : instances_.all()) {
    for (const Statement& statement : instance.procedure->statements) {
      Accesses& accesses = by_set[cells_.of(instance, statement)];
      ++accesses.count;
      accesses.reads |= statement.op == Statement::Op::load;
      accesses.writes |= statement.op == Statement::Op::store;
    }
  }
  std::vector<Accesses> by_cell(cell_of(instances_.targets.size(), false));
  for (const auto& [set, accesses] : by_set) {
    for (const Cell cell : instances_.sets[set]) {
      by_cell[cell].count += accesses.count;
      by_cell[cell].reads |= accesses.reads;
      by_cell[cell].writes |= accesses.writes;
    }
  }
  for (const Accesses& accesses : by_cell) {
    uses_.push_back(accesses.reads && accesses.writes ? Use::ordered : Use::none);
    costs_.push_back(accesses.count);
  }
}

void MemoryPlan::count_calls() {
  std::map<Set, std::uint64_t> by_set;
  for (const Instance& caller : instances_.all()) {
    for (Index call = 0; call < caller.callees.size(); ++call) {
      for (const Index callee : caller.callees[call]) ++by_set[at(caller, call, callee).inputs];
    }
  }
  for (const auto& [set, count] : by_set) {
    for (const Cell cell : instances_.sets[set]) costs_[cell] += count;
  }
}

bool MemoryPlan::share_past(std::uint64_t budget) {
  std::vector<Cell> cheapest_first(uses_.size());
  std::iota(cheapest_first.begin(), cheapest_first.end(), 0);
  std::stable_sort(cheapest_first.begin(), cheapest_first.end(),
                   [&](Cell a, Cell b) { return costs_[a] < costs_[b]; });
  std::uint64_t spent = 0;
  for (const Cell cell : cheapest_first) {
    if (uses_[cell] == Use::ordered && (spent += costs_[cell]) > budget) uses_[cell] = Use::shared;
  }
  splits_.clear();
  return spent > budget;
}

MemoryPlan::Split MemoryPlan::cells(const Instance& instance, const Statement& statement) {
  const Set all = cells_.of(instance, statement);
  const auto [entry, is_new] = splits_.try_emplace(all);
  const auto those = [&](Use use) {
    std::vector<Cell> part;
    std::copy_if(instances_.sets[all].begin(), instances_.sets[all].end(), std::back_inserter(part),
                 [&](Cell cell) { return uses_[cell] == use; });
    return instances_.sets.of(std::move(part));
  };
  if (is_new) entry->second = {those(Use::ordered), those(Use::shared)};
  return entry->second;
}

Set MemoryPlan::visible_part(Set cells, Set objects) {
  const auto [entry, is_new] = visible_parts_.try_emplace(key_of(cells, objects));
  if (!is_new) return entry->second;
  const std::span<const Index> visible = instances_.sets[objects];
  std::vector<Cell> part;
  for (const Cell cell : instances_.sets[cells]) {
    if (is_global(cell) || std::binary_search(visible.begin(), visible.end(), object_of(cell))) {
      part.push_back(cell);
    }
  }
  return entry->second = instances_.sets.of(std::move(part));
}

MemoryPlan::Interface MemoryPlan::at(const Instance& caller, Index call, Index callee) {
  const Set objects = visibility_.at(caller, caller.procedure->calls[call]);
  return {visible_part(of(callee).inputs, objects), visible_part(of(callee).outputs, objects)};
}

MemoryPlan::Interface MemoryPlan::find_interface(Index instance) {
  const Instance& own = instances_.all()[instance];
  std::set<Set> inputs, outputs;
  for (const Statement& statement : own.procedure->statements) {
    const Set touched = cells(own, statement).ordered;
    inputs.insert(touched);
    if (statement.op != Statement::Op::load) outputs.insert(touched);
  }
  for (Index call = 0; call < own.callees.size(); ++call) {
    for (const Index callee : own.callees[call]) {
      const Interface passed = at(own, call, callee);
      inputs.insert(passed.inputs);
      outputs.insert(passed.outputs);
    }
  }
  const auto without_locals = [&](const std::set<Set>& sets) {
    std::vector<Word> mask(divide_up(uses_.size(), word_bits));
    for (const Set set : sets) {
      for (const Cell cell : instances_.sets[set]) mask[cell / word_bits] |= bit_of(cell);
    }
    std::vector<Cell> all;
    for (Index word = 0; word < mask.size(); ++word) {
      for_each_bit(mask[word], [&](int bit) { all.push_back(word * word_bits + bit); });
    }
    std::erase_if(all, [&](Cell cell) { return calls_.local_to[object_of(cell)] == instance; });
    return instances_.sets.of(std::move(all));
  };
  return {without_locals(inputs), without_locals(outputs)};
}

void MemoryPlan::find_interfaces() {
  interfaces_.assign(instances_.all().size(), {});
  std::vector<bool> is_stale(interfaces_.size(), true);
  for (const std::vector<Index>& group : calls_.groups) {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const Index instance : group) {
        if (!is_stale[instance]) continue;
        is_stale[instance] = false;
        const Interface found = find_interface(instance);
        if (std::exchange(interfaces_[instance], found) == found) continue;
        has_changed = true;
        for (const Index caller : calls_.callers.row(instance)) is_stale[caller] = true;
      }
    }
  }
}

std::uint64_t MemoryPlan::ordered_cells() const {
  return std::count(uses_.begin(), uses_.end(), Use::ordered);
}

std::uint64_t MemoryPlan::shared_cells() const {
  return std::count(uses_.begin(), uses_.end(), Use::shared);
}

}  // namespace sluice::frontend
