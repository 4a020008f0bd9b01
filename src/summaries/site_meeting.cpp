// With graph shards, a site's calls and returns may lie in any of them. They meet at the site's
// home: the shard whose number is the site modulo the shard count.
#include "summaries/site_meeting.hpp"

#include <algorithm>
#include <utility>

#include "device/stable_order.hpp"
#include "parallel/routing.hpp"
#include "threads/radix_sort.hpp"

namespace sluice {
namespace {

/// A call, as far as the numbering of entries goes.
struct Arrow {
  Index site, gate;
};

/// The gates that the arrows lead to. Those of one site mostly belong to one procedure, so they are
/// listed together, get neighbouring bits and travel in one word.
DeviceArray<Index> list_entries(const DeviceArray<const Arrow>& arrows, Index sites, Index gates) {
  const char* const label = "sluice::sites::entries";
  const auto sites_after_first = filled<Index>(label, gates, 0);
  for_each(
      label, arrows.size(), KOKKOS_LAMBDA(Index i) {
        atomic::raise(sites_after_first(arrows(i).gate), sites - arrows(i).site);
      });
  const auto is_entry = KOKKOS_LAMBDA(Index gate) { return sites_after_first(gate) > 0; };
  const auto first_site = KOKKOS_LAMBDA(Index gate) { return sites - sites_after_first(gate); };
  return sort_by(label, select(label, gates, is_entry), sites, first_site).order;
}

DeviceArray<Fact> as_facts(const DeviceArray<Index>& entries, Index first_group) {
  return tabulate<Fact>(
      "sluice::sites::facts", entries.size(), KOKKOS_LAMBDA(Index i) {
        return Fact{entries(i), first_group + i / word_bits, bit_of(i)};
      });
}

SiteMeeting meet_in_whole_graph(const DeviceShard& shard, const Gates& gates) {
  const char* const label = "sluice::sites::meet";
  const DeviceArray<SiteArc> calls = shard.calls, returns = shard.returns;
  const auto end = filled<std::uint64_t>(label, 1, 0);
  const auto return_sites = tabulate<Index>(
      label, returns.size(), KOKKOS_LAMBDA(Index i) {
        atomic::raise(end(0), returns(i).site + 1);
        return Index(returns(i).site);
      });
  const Index sites = checked_index(read_item(end, 0), "sites");
  const auto has_return = filled<Index>(label, sites, 0);
  for_each(
      label, returns.size(),
      KOKKOS_LAMBDA(Index i) { atomic::store(has_return(return_sites(i)), 1); });

  const DeviceArray<Index> kept = select(
      label, calls.size(), KOKKOS_LAMBDA(Index i) {
        return calls(i).site < sites && has_return(calls(i).site) != 0 &&
               gates.of_vertex(calls(i).to) != no_index;
      });
  const auto arrows = tabulate<Arrow>(
      label, kept.size(), KOKKOS_LAMBDA(Index i) {
        return Arrow{Index(calls(kept(i)).site), gates.of_vertex(calls(kept(i)).to)};
      });
  const DeviceArray<Index> entries = list_entries(arrows, sites, gates.count());
  const DeviceArray<Index> numbers = places_in(label, entries, gates.count());
  const auto met = tabulate<MetCall>(
      label, kept.size(), KOKKOS_LAMBDA(Index i) {
        const Index entry = numbers(arrows(i).gate);
        return MetCall{arrows(i).site, calls(kept(i)).from, entry / word_bits, entry % word_bits};
      });
  return {as_facts(entries, 0), met, return_sites, sites,
          Index(divide_up(entries.size(), word_bits))};
}

using Site = std::uint64_t;

struct Call {
  Site site;
  std::uint64_t entry;  // a slot, until the entries are numbered
  Slot from;
};

struct Interest {
  Site site;
  std::uint64_t shard;  // has a return at the site
};

template <class Items>
void sort_by_site(Items& items) {
  radix_sort(items, [](const auto& item) { return item.site; });
}

/// Sorts `calls`, and calls `visit(call, n, shard)` for the nth shard with a return at its site.
template <class Visit>
void pair_up(std::vector<Call>& calls, std::span<const Interest> interests, Visit visit) {
  sort_by_site(calls);
  auto first = interests.begin();
  for (const Call& call : calls) {
    while (first != interests.end() && first->site < call.site) ++first;
    for (auto it = first; it != interests.end() && it->site == call.site; ++it) {
      visit(call, it - first, it->shard);
    }
  }
}

/// What the leaders do between them. Every step is collective over the sharers.
class Travel {
 public:
  Travel(const Communicator& sharers, DeviceShard& shard) : sharers_(sharers), shard_(shard) {}

  /// Tells each site's home which shards have its returns, and numbers this shard's sites.
  Buffer<Index> announce_returns() {
    const HostArray<SiteArc> returns = on_host(shard_.returns);
    for (const SiteArc& back : returns) sites_.push_back(back.site);
    radix_sort(sites_, [](Site site) { return site; });
    sites_.erase(std::unique(sites_.begin(), sites_.end()), sites_.end());
    for (const Site site : sites_) interests_.push_back({site, Site(sharers_.rank())});
    interests_ = to_homes(std::move(interests_));
    sort_by_site(interests_);

    Buffer<Index> numbers(returns.size());
    for_each_index(returns.size(),
                   [&](std::uint64_t i) { numbers[i] = number_of(returns[i].site); });
    return numbers;
  }

  /// Takes the calls whose sites have a return to the shards of their entries.
  void send_calls_to_entries() {
    const LocalIds& vertices = shard_.vertices;
    calls_.reserve(shard_.calls.size());
    for (const SiteArc& call : on_host(shard_.calls)) {
      calls_.push_back({call.site, vertices.slot(call.to), vertices.slot(call.from)});
    }
    calls_ = to_homes(std::move(calls_));
    std::size_t kept = 0;
    pair_up(calls_, interests_, [&](const Call& call, std::size_t nth, std::uint64_t /*shard*/) {
      if (nth == 0) calls_[kept++] = call;
    });
    calls_.resize(kept);
    const auto entry_shard = [&](const Call& call) { return vertices.shard_of(call.entry); };
    calls_ = route(sharers_, std::move(calls_), entry_shard).items;
  }

  /// Numbers the entries over all shards, and drops the calls that reach no gate.
  Buffer<Fact> number_entries(const Gates& gates) {
    const HostArray<Index> gate_of = on_host(gates.of_vertex);
    for (Call& call : calls_) call.entry = gate_of[shard_.vertices.of_owned(call.entry)];
    std::erase_if(calls_, [](const Call& call) { return call.entry == no_index; });

    // Sites only order the entries, so it does no harm if two share a number.
    constexpr Index sites = no_index - 1;
    std::vector<Arrow> arrows;
    for (const Call& call : calls_) arrows.push_back({Index(call.site % sites), Index(call.entry)});
    const DeviceArray<Index> entries =
        list_entries(lend("sluice::sites::arrows", arrows), sites, gates.count());
    const HostArray<Index> numbers =
        on_host(places_in("sluice::sites::numbers", entries, gates.count()));

    const Blocks groups = Blocks::of_sizes(sharers_, divide_up(entries.size(), word_bits));
    groups_ = checked_index(groups.total(), "groups of entries");
    const std::uint64_t first = groups.of(sharers_.rank()).begin;
    for (Call& call : calls_) call.entry = first * word_bits + numbers[call.entry];
    return download(as_facts(entries, Index(first)));
  }

  Buffer<MetCall> send_calls_to_returns() {
    calls_ = to_homes(std::move(calls_));
    std::vector<std::vector<Call>> wanted(sharers_.size());
    pair_up(calls_, interests_, [&](const Call& call, std::size_t /*nth*/, std::uint64_t to) {
      wanted[to].push_back(call);
    });
    release(calls_);
    Buffer<MetCall> met;
    for (const Call& call : all_to_all<Call>(sharers_, {wanted.begin(), wanted.end()}).items) {
      met.push_back({number_of(call.site), shard_.vertices.of(call.from),
                     Index(call.entry / word_bits), Index(call.entry % word_bits)});
    }
    checked_index(met.size(), "calls");
    return met;
  }

  Index sites() const { return Index(sites_.size()); }
  Index groups() const { return groups_; }

 private:
  template <class Item>
  std::vector<Item> to_homes(std::vector<Item> items) const {
    const auto home = [&](const Item& item) { return int(item.site % sharers_.size()); };
    return route(sharers_, std::move(items), home).items;
  }

  Index number_of(Site site) const {
    return Index(std::lower_bound(sites_.begin(), sites_.end(), site) - sites_.begin());
  }

  const Communicator& sharers_;
  DeviceShard& shard_;
  std::vector<Site> sites_;          // of this shard's returns; ascending
  std::vector<Interest> interests_;  // in the sites whose home this is
  std::vector<Call> calls_;
  Index groups_ = 0;
};

}  // namespace

SiteMeeting meet_at_sites(const Communicator& sharers, DeviceShard& shard, const Gates& gates) {
  if (sharers.size() == 1) return meet_in_whole_graph(shard, gates);

  const Crew& crew = Crew::at_work();
  Travel travel(sharers, shard);
  Buffer<Index> return_sites;
  Buffer<Fact> entries;
  Buffer<MetCall> calls;
  crew.lead([&] {
    return_sites = travel.announce_returns();
    travel.send_calls_to_entries();
    entries = travel.number_entries(gates);
    calls = travel.send_calls_to_returns();
  });
  const char* const label = "sluice::sites::meet";
  return {join(label, std::move(entries)), join(label, std::move(calls)),
          join(label, std::move(return_sites)), Index(crew.from_leader(travel.sites())),
          Index(crew.from_leader(travel.groups()))};
}

}  // namespace sluice
