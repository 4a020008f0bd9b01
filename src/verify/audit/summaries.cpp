// Summaries by repetition. A same-level search from a callee's entry finds the returns that match
// its calls. A new summary can lengthen only the searches that pass its start, so a search
// backwards from those starts finds the entries to search again. Unlike the tabulation of Reps,
// Horwitz and Sagiv, this stores no (entry, vertex) pairs, whose number has no useful bound.
#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "sluice/error.hpp"
#include "verify/audit/search.hpp"

namespace sluice::verify {
namespace {

/// A node and a bucket of the set, and a place in two growing vectors.
constexpr std::uint64_t bytes_per_summary = 96;

class SummaryFinder {
 public:
  SummaryFinder(const Network& network, const Network& reverse, std::uint64_t memory)
      : network_(network), reverse_(reverse), most_(memory / bytes_per_summary) {}

  Summaries run() && {
    Search backward(reverse_, starts_);
    std::vector<Index> stale(network_.vertex_count());
    std::iota(stale.begin(), stale.end(), 0);
    while (!stale.empty()) {
      for (const Index vertex : stale) search_from(vertex);
      stale = backward.run(std::exchange(new_starts_, {}), Matching::same_level);
    }
    return std::move(ends_);
  }

 private:
  static bool by_site(const Arc& first, const Arc& second) { return first.site < second.site; }

  void search_from(Index entry) {
    std::vector<Arc> calls;
    for (const Arc& arc : reverse_.arcs_from(entry)) {
      if (reversed(arc).kind == EdgeKind::call) calls.push_back(reversed(arc));
    }
    if (calls.empty()) return;
    std::sort(calls.begin(), calls.end(), by_site);

    for (const Index exit : forward_.run({&entry, 1}, Matching::same_level)) {
      for (const Arc& arc : network_.arcs_from(exit)) {
        if (arc.kind != EdgeKind::ret) continue;
        const auto [first, last] = std::equal_range(calls.begin(), calls.end(), arc, by_site);
        for (auto call = first; call != last; ++call) add(call->from, arc.to);
      }
    }
  }

  void add(Index start, Index end) {
    if (!known_.insert(std::uint64_t{start} << 32 | end).second) return;
    if (known_.size() > most_) {
      throw Error(Fault::out_of_resource, "the graph's summaries do not fit one rank's memory",
                  "Give more --memory.");
    }
    ends_[start].push_back(end);
    starts_[end].push_back(start);
    new_starts_.push_back(start);
  }

  const Network &network_, &reverse_;
  std::uint64_t most_;
  Summaries ends_ = Summaries(network_.vertex_count()), starts_ = ends_;
  Search forward_{network_, ends_};
  std::unordered_set<std::uint64_t> known_;
  std::vector<Index> new_starts_;
};

}  // namespace

Summaries find_summaries(const Network& network, const Network& reverse, std::uint64_t memory) {
  return SummaryFinder(network, reverse, memory).run();
}

}  // namespace sluice::verify
