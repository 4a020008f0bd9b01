#include "summaries/exits.hpp"

#include "device/stable_order.hpp"

namespace sluice {
namespace {

KOKKOS_FUNCTION bool are_same(DeviceRow<Fact> some, DeviceRow<Fact> others) {
  if (some.size() != others.size()) return false;
  for (Index i = 0; i < some.size(); ++i) {
    const Fact &one = some.first[i], &other = others.first[i];
    if (one.group != other.group || one.entries != other.entries) return false;
  }
  return true;
}

/// By gate with facts, the lowest gate that has the same. Gates with different facts and one hash
/// merely lose a chance to share a bridge.
DeviceArray<Index> find_classes(const DeviceCsr<Fact>& facts) {
  const char* const label = "sluice::exits::classes";
  const auto has_facts = KOKKOS_LAMBDA(Index gate) { return facts.row(gate).size() > 0; };
  const auto hash_of = KOKKOS_LAMBDA(Index gate) {
    Word hash = 0;
    for (const Fact& fact : facts.row(gate)) {
      hash = scramble(scramble(hash + fact.group) + fact.entries);
    }
    return static_cast<Index>(hash >> 32);
  };
  const Sorted sorted = sort_by(label, select(label, facts.rows(), has_facts), no_index, hash_of);

  DeviceArray<Index> classes = allocate<Index>(label, facts.rows());
  for_each(
      label, sorted.order.size(), KOKKOS_LAMBDA(Index i) {
        const Index gate = sorted.order(i);
        const Index first = sorted.order(count_below(sorted.keys, i, sorted.keys(i)));
        classes(gate) = first == gate || are_same(facts.row(gate), facts.row(first)) ? first : gate;
      });
  return classes;
}

}  // namespace

DeviceCsr<Exit> find_exits(const CallSites& sites, const DeviceCsr<Fact>& facts) {
  const DeviceArray<Index> classes = find_classes(facts);
  const DeviceCsr<SiteReturn> returns = sites.returns;
  return gather_rows<Exit>(
      "sluice::exits::by_site", sites.groups.rows(), facts.rows(),
      KOKKOS_LAMBDA(Index gate, const Emit<Exit>& emit) {
        if (facts.row(gate).size() == 0) return;
        for (const SiteReturn back : returns.row(gate)) emit(back.site, {classes(gate), back.to});
      });
}

}  // namespace sluice
