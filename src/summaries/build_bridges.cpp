// The returns of a site that the same entries reach make one bridge. Those that nearly the same
// entries reach, as when each result also has a parameter of its own, share one for what they have
// in common. Every matched pair of a call and a return lies on exactly one bridge.
#include "summaries/build_bridges.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include "threads/radix_sort.hpp"

namespace sluice {
namespace {

/// By gate, the lowest gate that has the same facts.
Buffer<Index> find_classes(const Csr<Fact>& facts) {
  struct Keyed {
    Index hash, gate;
  };
  Buffer<Keyed> gates;
  for (Index gate = 0; gate < facts.rows(); ++gate) {
    if (!facts.row(gate).empty()) gates.push_back({0, gate});
  }
  for_each_index(gates.size(), [&](std::uint64_t i) {
    Word hash = 0;
    for (const Fact& fact : facts.row(gates[i].gate)) {
      hash = scramble(scramble(hash + fact.group) + fact.entries);
    }
    gates[i].hash = static_cast<Index>(hash >> 32);
  });
  radix_sort(gates, [](const Keyed& keyed) { return keyed.hash; });

  // Gates with different facts and one hash merely lose a chance to share a bridge.
  const auto same = [](const Fact& a, const Fact& b) {
    return a.group == b.group && a.entries == b.entries;
  };
  Buffer<Index> classes(facts.rows());
  for (std::size_t i = 0, first = 0; i < gates.size(); ++i) {
    if (gates[i].hash != gates[first].hash ||
        !std::ranges::equal(facts.row(gates[i].gate), facts.row(gates[first].gate), same)) {
      first = i;
    }
    classes[gates[i].gate] = gates[first].gate;
  }
  return classes;
}

struct Return {
  Index site, exit_class, to;
};

/// Makes the bridges of one site after another.
class SiteBridges {
 public:
  /// `claim_more` is told of bytes before they are taken.
  SiteBridges(const CallSites& sites, const Csr<Fact>& facts, const Claim& claim_more)
      : sites_(sites), facts_(facts), claim_more_(claim_more) {}

  /// `returns` are all those of one site, sorted by class.
  void add(std::span<const Return> returns, Bridges& bridges) {
    drafts_.clear();
    calls_.clear();
    for (auto first = returns.begin(), last = first; first != returns.end(); first = last) {
      while (last != returns.end() && last->exit_class == first->exit_class) ++last;
      Draft draft{~Word{0}, calls_.size(), 0, {first, last}};
      find_calls(first->site, facts_.row(first->exit_class));
      draft.end = calls_.size();
      keep_claim_ahead(bridges);
      for (const Index call : calls_of(draft))
        draft.least_hash = std::min(draft.least_hash, scramble(call + 1));
      if (draft.begin != draft.end) drafts_.push_back(draft);
    }
    std::ranges::sort(drafts_, {},
                      [](const Draft& draft) { return std::pair(draft.least_hash, draft.begin); });
    for (auto first = drafts_.begin(), last = first; first != drafts_.end(); first = last) {
      while (last != drafts_.end() && last->least_hash == first->least_hash) ++last;
      add_similar({first, last}, bridges);
    }
  }

 private:
  struct Draft {
    /// Of its calls. Two drafts have the same about as often as a call of either is one of both.
    Word least_hash;
    std::size_t begin, end;  // in `calls_`
    std::span<const Return> returns;
  };

  /// The site's calls may all become ends of bridges, and a list is held twice while it grows.
  void keep_claim_ahead(const Bridges& bridges) {
    const double needed = sizeof(Index) * double(3 * calls_.size() + 2 * bridges.end_count());
    if (needed <= claimed_) return;
    claim_more_(needed * 9 / 8 - claimed_);
    claimed_ = needed * 9 / 8;
  }

  std::span<const Index> calls_of(const Draft& draft) const {
    return {calls_.data() + draft.begin, calls_.data() + draft.end};
  }

  /// Appends the calls at `site` whose entries are among `facts`. Both lists ascend by group, and
  /// each skips ahead to the other, so the cost follows the shorter.
  void find_calls(Index site, std::span<const Fact> facts) {
    const std::span<const CallGroup> groups = sites_.groups.row(site);
    auto fact = facts.begin();
    for (auto group = groups.begin(); group != groups.end() && fact != facts.end();) {
      if (fact->group < group->group) {
        fact = std::ranges::lower_bound(fact, facts.end(), group->group, {}, &Fact::group);
      } else if (group->group < fact->group) {
        group = std::ranges::lower_bound(group, groups.end(), fact->group, {}, &CallGroup::group);
      } else {
        for (const SiteCall& call : sites_.calls_of(*group++)) {
          if ((fact->entries & bit_of(call.bit)) != 0)
            calls_.push_back(Index(&call - sites_.calls.data()));
        }
      }
    }
  }

  void add_similar(std::span<const Draft> drafts, Bridges& bridges) {
    common_.assign(calls_of(drafts[0]).begin(), calls_of(drafts[0]).end());
    std::size_t returns = drafts[0].returns.size();
    for (const Draft& draft : drafts.subspan(1)) {
      rest_.clear();
      std::ranges::set_intersection(common_, calls_of(draft), std::back_inserter(rest_));
      common_.swap(rest_);
      returns += draft.returns.size();
    }
    if (common_.size() * (drafts.size() - 1) <= returns) common_.clear();  // it would save nothing
    add_bridge(common_, drafts, bridges);
    for (const Draft& draft : drafts) {
      rest_.clear();
      std::ranges::set_difference(calls_of(draft), common_, std::back_inserter(rest_));
      add_bridge(rest_, {&draft, 1}, bridges);
    }
  }

  void add_bridge(std::span<const Index> calls, std::span<const Draft> drafts, Bridges& bridges) {
    if (calls.empty()) return;
    sources_.clear();
    targets_.clear();
    for (const Index call : calls) sources_.push_back(sites_.calls[call].from);
    for (const Draft& draft : drafts) {
      for (const Return& back : draft.returns) targets_.push_back(back.to);
    }
    bridges.add(sources_, targets_);
  }

  const CallSites& sites_;
  const Csr<Fact>& facts_;
  const Claim& claim_more_;
  double claimed_ = 0;
  std::vector<Draft> drafts_;
  std::vector<Index> calls_, common_, rest_, sources_, targets_;
};

}  // namespace

Bridges build_bridges(const CallSites& sites, const Csr<Fact>& facts, const Claim& claim) {
  const Buffer<Index> classes = find_classes(facts);
  Buffer<Return> returns;
  returns.reserve(sites.returns.items.size());
  for (Index gate = 0; gate < facts.rows(); ++gate) {
    if (facts.row(gate).empty()) continue;
    for (const auto [site, to] : sites.returns.row(gate))
      returns.push_back({site, classes[gate], to});
  }
  radix_sort(returns,
             [](const Return& back) { return std::uint64_t{back.site} << 32 | back.exit_class; });

  std::mutex claiming;
  double claimed = sizeof(Fact) * double(facts.items.size());
  const Claim claim_more = [&](double bytes) {
    const std::lock_guard lock(claiming);
    claim(claimed += bytes);
  };

  // A site belongs to the stretch in which its returns start.
  const Stretches stretches(returns.size());
  std::vector<Bridges> parts(stretches.size());
  for_each_task(stretches.size(), [&](std::size_t stretch) {
    SiteBridges maker(sites, facts, claim_more);
    auto [at, end] = stretches[stretch];
    while (at > 0 && at < end && returns[at - 1].site == returns[at].site) ++at;
    while (at < end) {
      const std::size_t first = at;
      while (at < returns.size() && returns[at].site == returns[first].site) ++at;
      maker.add({returns.data() + first, at - first}, parts[stretch]);
    }
  });

  Bridges all;
  for (Bridges& part : parts) all.add(std::exchange(part, {}));
  return all;
}

}  // namespace sluice
