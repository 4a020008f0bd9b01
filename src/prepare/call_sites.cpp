// A site's calls and returns may lie in any shards, so they meet at the site's home: the shard
// whose number is the site modulo the shard count.
#include "prepare/call_sites.hpp"

#include <algorithm>
#include <utility>

#include "parallel/routing.hpp"
#include "support/radix_sort.hpp"

namespace sluice {
namespace {

using Site = std::uint64_t;

struct Call {
  Site site;
  std::uint64_t entry;  // a slot, until the entries are numbered
  Slot from;
};

void sort_by_site_and_entry(std::vector<Call>& calls) {
  radix_sort(calls, [](const Call& call) { return call.site; });
  break_ties(
      calls, [](const Call& a, const Call& b) { return a.site == b.site; },
      [](const Call& a, const Call& b) { return a.entry < b.entry; });
}

struct Interest {
  Site site;
  std::uint64_t shard;  // has a return at the site
};

std::vector<Site> sites_with_returns(const Shard& shard) {
  std::vector<Site> sites;
  sites.reserve(shard.returns.size());
  for (const SiteArc& arc : shard.returns) sites.push_back(arc.site);
  radix_sort(sites, [](Site site) { return site; });
  sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
  return sites;
}

/// Numbers the entries that `calls` lead to, all of them this shard's. Those of one site mostly
/// belong to one procedure, so they get neighbouring bits and travel in one word.
std::vector<Finding> number_entries(const Communicator& sharers, const LocalIds& vertices,
                                    std::vector<Call>& calls) {
  sort_by_site_and_entry(calls);
  std::vector<Index> numbers(vertices.owned(), no_index);
  std::vector<Finding> entries;
  for (Call& call : calls) {
    const Index vertex = vertices.of_owned(call.entry);
    if (numbers[vertex] == no_index) {
      const auto number = numbers[vertex] = static_cast<Index>(entries.size());
      entries.push_back({vertex, number / word_bits, bit_of(number)});
    }
    call.entry = numbers[vertex];
  }
  const Range groups =
      Blocks::of_sizes(sharers, divide_up(entries.size(), word_bits)).of(sharers.rank());
  checked_index(2 * groups.end, "groups of entries and of targets");
  for (Finding& entry : entries) entry.group += static_cast<Index>(groups.begin);
  for (Call& call : calls) call.entry += groups.begin * word_bits;
  return entries;
}

}  // namespace

CallSites match_call_sites(const Communicator& sharers, Shard& shard) {
  LocalIds& vertices = shard.vertices;
  const auto home = [&](const auto& item) { return static_cast<int>(item.site % sharers.size()); };
  const std::vector<Site> sites = sites_with_returns(shard);

  std::vector<Interest> interests(sites.size());
  for (std::size_t i = 0; i < sites.size(); ++i) interests[i] = {sites[i], Site(sharers.rank())};
  interests = route(sharers, std::move(interests), home).items;
  const auto by_site = [](const Interest& a, const Interest& b) { return a.site < b.site; };
  std::sort(interests.begin(), interests.end(), by_site);
  const auto interests_in = [&](const Call& call) {
    const auto [begin, end] =
        std::equal_range(interests.begin(), interests.end(), Interest{call.site, 0}, by_site);
    return std::span(begin, end);
  };

  std::vector<Call> calls;
  calls.reserve(shard.calls.size());
  for (const SiteArc& arc : shard.calls) {
    calls.push_back({arc.site, vertices.slot(arc.to), vertices.slot(arc.from)});
  }
  calls = route(sharers, std::move(calls), home).items;
  std::erase_if(calls, [&](const Call& call) { return interests_in(call).empty(); });

  CallSites matched;
  const auto entry_shard = [&](const Call& call) { return vertices.shard_of(call.entry); };
  calls = route(sharers, std::move(calls), entry_shard).items;
  matched.entries = number_entries(sharers, vertices, calls);
  calls = route(sharers, std::move(calls), home).items;

  std::vector<std::vector<Call>> wanted(sharers.size());
  for (const Call& call : calls) {
    for (const Interest& interest : interests_in(call)) wanted[interest.shard].push_back(call);
  }
  calls = all_to_all<Call>(sharers, {wanted.begin(), wanted.end()}).items;
  release(wanted);
  sort_by_site_and_entry(calls);

  const auto row_of = [&](Site site) {
    return static_cast<Index>(std::lower_bound(sites.begin(), sites.end(), site) - sites.begin());
  };
  auto call = calls.begin();
  for (const Site site : sites) {
    for (; call != calls.end() && call->site == site; ++call) {
      matched.calls.items.push_back({static_cast<Index>(call->entry / word_bits),
                                     static_cast<Index>(call->entry % word_bits),
                                     vertices.of(call->from)});
    }
    matched.calls.end_row();
  }
  matched.returns = make_csr<SiteReturn>(vertices.owned(), [&](auto emit) {
    for (const SiteArc& arc : shard.returns) {
      const Index site = row_of(arc.site);
      if (!matched.calls.row(site).empty()) emit(arc.from, {site, arc.to});
    }
  });
  return matched;
}

}  // namespace sluice
