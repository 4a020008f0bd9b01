#include "frontend/analysis/visibility.hpp"

#include <numeric>
#include <unordered_set>

namespace sluice::frontend {

Visibility::Visibility(Instances& instances)
    : instances_(instances),
      pointed_(instances.targets.object_count(), empty_set),
      is_global_(instances.targets.object_count()) {
  for (Index target = 0; target < instances.targets.size(); ++target) {
    Set& pointed = pointed_[instances.targets[target].object];
    pointed = instances.sets.unite(pointed, objects_of(instances.pointers.stored_at(target)));
  }
  std::vector<Index> globals(instances.program.globals.size());  // the first objects
  std::iota(globals.begin(), globals.end(), 0);
  for (const Index object : closure(globals)) is_global_[object] = true;
}

Set Visibility::objects_of(Set targets) {
  const auto [entry, is_new] = objects_.try_emplace(targets);
  if (is_new) {
    std::vector<Index> objects;
    for (const Index target : instances_.sets[targets])
      objects.push_back(instances_.targets[target].object);
    entry->second = instances_.sets.of(std::move(objects));
  }
  return entry->second;
}

std::vector<Index> Visibility::closure(std::span<const Index> objects) const {
  std::vector<Index> found;
  std::unordered_set<Index> seen;
  const auto add = [&](std::span<const Index> more) {
    for (const Index object : more) {
      if (!is_global_[object] && seen.insert(object).second) found.push_back(object);
    }
  };
  add(objects);
  for (std::size_t next = 0; next < found.size();) add(instances_.sets[pointed_[found[next++]]]);
  return found;
}

Set Visibility::at(const Instance& caller, const Call& call) {
  Sets& sets = instances_.sets;
  Set visible = empty_set;
  for (const std::vector<Var>* const vars : {&call.arguments, &call.results}) {
    for (const Var var : *vars) {
      const Set targets = instances_.targets_of(caller, var);
      const auto [entry, is_new] = closures_.try_emplace(targets);
      if (is_new) entry->second = sets.of(closure(sets[objects_of(targets)]));
      visible = sets.unite(visible, entry->second);
    }
  }
  return visible;
}

}  // namespace sluice::frontend
