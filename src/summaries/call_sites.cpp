// A site's calls and returns may lie in any shards, so they meet at the site's home: the shard
// whose number is the site modulo the shard count.
#include "summaries/call_sites.hpp"

#include <algorithm>
#include <utility>

#include "parallel/routing.hpp"
#include "threads/radix_sort.hpp"

namespace sluice {
namespace {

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
void join(std::vector<Call>& calls, std::span<const Interest> interests, Visit visit) {
  sort_by_site(calls);
  auto first = interests.begin();
  for (const Call& call : calls) {
    while (first != interests.end() && first->site < call.site) ++first;
    for (auto it = first; it != interests.end() && it->site == call.site; ++it) {
      visit(call, it - first, it->shard);
    }
  }
}

/// Numbers the entries that `calls` lead to, all of them this shard's, and drops the calls that
/// reach no gate. Those of one site mostly belong to one procedure, so they get neighbouring bits
/// and travel in one word.
std::vector<Fact> number_entries(const Communicator& sharers, const LocalIds& vertices,
                                 std::span<const Index> gate_of, Index gates,
                                 std::vector<Call>& calls) {
  for (Call& call : calls) call.entry = gate_of[vertices.of_owned(call.entry)];
  std::erase_if(calls, [](const Call& call) { return call.entry == no_index; });
  sort_by_site(calls);

  std::vector<Index> numbers(gates, no_index);
  std::vector<Fact> entries;
  for (Call& call : calls) {
    Index& number = numbers[call.entry];
    if (number == no_index) {
      number = static_cast<Index>(entries.size());
      entries.push_back({static_cast<Index>(call.entry), number / word_bits, bit_of(number)});
    }
    call.entry = number;
  }

  const Range groups =
      Blocks::of_sizes(sharers, divide_up(entries.size(), word_bits)).of(sharers.rank());
  checked_index(groups.end, "groups of entries");
  for (Fact& entry : entries) entry.group += static_cast<Index>(groups.begin);
  for (Call& call : calls) call.entry += groups.begin * word_bits;
  return entries;
}

/// Gives each site of the sorted `returns` a row of groups, whose number replaces it there.
void group_calls(std::vector<Call> calls, std::span<SiteArc> returns, LocalIds& vertices,
                 CallSites& matched) {
  sort_by_site(calls);
  break_ties(
      calls, [](const Call& a, const Call& b) { return a.site == b.site; },
      [](const Call& a, const Call& b) {
        return std::tie(a.entry, a.from) < std::tie(b.entry, b.from);
      });
  matched.calls.reserve(checked_index(calls.size(), "calls"));
  std::vector<CallGroup>& groups = matched.groups.items;
  auto call = calls.begin();
  for (auto back = returns.begin(); back != returns.end(); matched.groups.end_row()) {
    const Site site = back->site;
    for (; back != returns.end() && back->site == site; ++back) back->site = matched.groups.rows();
    for (const std::size_t first = groups.size(); call != calls.end() && call->site == site;
         ++call) {
      const auto group = static_cast<Index>(call->entry / word_bits);
      if (groups.size() == first || groups.back().group != group) {
        groups.push_back({group, static_cast<Index>(matched.calls.size()), 0});
      }
      groups.back().entries |= bit_of(call->entry);
      matched.calls.push_back(
          {static_cast<Index>(call->entry % word_bits), vertices.of(call->from)});
    }
  }
}

}  // namespace

double CallSites::bytes(double calls, double returns) {
  return std::max(2 * sizeof(Call), sizeof(Call) + sizeof(SiteCall) + sizeof(CallGroup)) * calls +
         (sizeof(SiteArc) + sizeof(SiteReturn)) * returns;
}

CallSites match_call_sites(const Communicator& sharers, Shard& shard,
                           std::span<const Index> gate_of, Index gates) {
  LocalIds& vertices = shard.vertices;
  const auto home = [&](const auto& item) { return static_cast<int>(item.site % sharers.size()); };

  Buffer<SiteArc> returns = shard.returns;
  sort_by_site(returns);
  std::vector<Interest> interests;
  for (const SiteArc& arc : returns) {
    if (!interests.empty() && interests.back().site == arc.site) continue;
    interests.push_back({arc.site, Site(sharers.rank())});
  }
  interests = route(sharers, std::move(interests), home).items;
  sort_by_site(interests);

  std::vector<Call> calls;
  calls.reserve(shard.calls.size());
  for (const SiteArc& arc : shard.calls) {
    calls.push_back({arc.site, vertices.slot(arc.to), vertices.slot(arc.from)});
  }
  calls = route(sharers, std::move(calls), home).items;
  std::size_t kept = 0;
  join(calls, interests, [&](const Call& call, std::size_t nth, std::uint64_t /*shard*/) {
    if (nth == 0) calls[kept++] = call;
  });
  calls.resize(kept);

  CallSites matched;
  const auto entry_shard = [&](const Call& call) { return vertices.shard_of(call.entry); };
  calls = route(sharers, std::move(calls), entry_shard).items;
  matched.entries = number_entries(sharers, vertices, gate_of, gates, calls);

  if (sharers.size() > 1) {
    calls = route(sharers, std::move(calls), home).items;
    std::vector<std::vector<Call>> wanted(sharers.size());
    join(calls, interests, [&](const Call& call, std::size_t /*nth*/, std::uint64_t to) {
      wanted[to].push_back(call);
    });
    release(calls);
    calls = all_to_all<Call>(sharers, {wanted.begin(), wanted.end()}).items;
  }
  group_calls(std::move(calls), returns, vertices, matched);

  matched.returns = make_csr<SiteReturn>(gates, [&](auto emit) {
    for (const SiteArc& arc : returns) {
      if (!matched.groups.row(arc.site).empty()) emit(gate_of[arc.from], {Index(arc.site), arc.to});
    }
  });
  return matched;
}

}  // namespace sluice
