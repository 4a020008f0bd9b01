// Tabulation (Reps, Horwitz and Sagiv, POPL 1995) for 64 entries at a time, on many threads.
//
// Only findings that hold take room, so the work follows the sizes of the procedures and not
// entries × vertices. A fact's new bits go along the vertex's flows and summaries. Where they meet
// a return whose site calls one of those entries, there is a summary, whose new bits in turn carry
// the facts of its vertex. Nothing is ordered by procedure, so recursion is no special case, and
// one recursive group uses all threads.
#pragma once

#include "prepare/call_sites.hpp"
#include "prepare/finding_table.hpp"

namespace sluice {

struct SearchCounters {
  Index queued, about_ghosts, is_full;
};

/// The first cells of a caller's two lists. A vertex that makes no call lists nothing.
struct FindingLists {
  static constexpr Index not_a_caller = no_index - 1;
  Index facts, summaries;
};

/// All that the kernels share.
struct SearchArrays {
  Index owned;
  DeviceArray<Index> flow_starts, flows, return_starts, call_starts;
  DeviceArray<SiteReturn> returns;
  DeviceArray<SiteCall> calls;

  FindingTable table;
  DeviceArray<FindingLists> lists;       ///< by owned vertex
  DeviceArray<Index> queue;              ///< cells for the next launch
  DeviceArray<Index> about_ghosts;       ///< cells for other shards
  DeviceArray<SearchCounters> counters;  ///< one

  KOKKOS_FUNCTION SearchCounters& count() const { return counters(0); }
};

/// One thread's view of the search. It follows up its own findings from a small private queue, so
/// a long chain or a deep nest of calls needs no new launch, and threads seldom share a counter.
///
/// A fact and a summary at one caller must meet even if two threads add them at the same moment.
/// Each is put in its list, then comes a fence, then the other list is read: so at least one of the
/// two threads sees the other's.
class SummaryWorker {
 public:
  KOKKOS_FUNCTION explicit SummaryWorker(const SearchArrays& arrays) : a_(arrays) {}
  KOKKOS_FUNCTION ~SummaryWorker() { hand_over(waiting()); }

  KOKKOS_FUNCTION void take(Index cell) {
    if (waiting() == capacity) hand_over(capacity / 2);
    own_[tail_++ % capacity] = cell;
  }

  /// Stops early if the table is full; the host then makes room and launches again.
  KOKKOS_FUNCTION void work() {
    while (waiting() > 0 && !is_full_) {
      const Index cell = own_[head_++ % capacity];
      const Finding news =
          a_.table.finding(cell, Kokkos::atomic_exchange(&a_.table[cell].pending, Word{0}));
      fence_beside_atomic();
      news.is_summary() ? follow_summary(news) : follow_fact(news);
      if (is_full_) make_pending(cell, news.vertex, news.bits);
    }
  }

  KOKKOS_FUNCTION void add(const Finding& found) {
    const auto [cell, is_new] = a_.table.find_or_add(found.vertex, found.group);
    if (cell == no_index) {
      is_full_ = true;
      Kokkos::atomic_exchange(&a_.count().is_full, Index{1});
      return;
    }
    if (is_new) list(cell, found);
    if (!is_new && (found.bits & ~shared_load(a_.table[cell].bits)) == 0) return;
    const Word known = Kokkos::atomic_fetch_or(&a_.table[cell].bits, found.bits);
    // Bits that another thread added before the cell was listed may have been missed.
    make_pending(cell, found.vertex, is_new ? found.bits | known : found.bits & ~known);
  }

  KOKKOS_FUNCTION void list(Index cell, const Finding& found) const {
    if (found.vertex >= a_.owned) return;
    FindingLists& lists = a_.lists(found.vertex);
    Index& first = found.is_summary() ? lists.summaries : lists.facts;
    for (Index second = shared_load(first); second != FindingLists::not_a_caller;) {
      a_.table[cell].next = second;
      fence_beside_atomic();
      const Index seen = Kokkos::atomic_compare_exchange(&first, second, cell);
      if (seen == second) break;
      second = seen;
    }
    fence_beside_atomic();
  }

  KOKKOS_FUNCTION void make_pending(Index cell, Index vertex, Word bits) {
    if (bits == 0 || Kokkos::atomic_fetch_or(&a_.table[cell].pending, bits) != 0) return;
    if (vertex < a_.owned) return take(cell);
    a_.about_ghosts(Kokkos::atomic_fetch_add(&a_.count().about_ghosts, Index{1})) = cell;
  }

 private:
  // A GPU has many threads to hand work over to, and little room for each.
  static constexpr Index capacity = device_is_host ? 1024 : 16;

  KOKKOS_FUNCTION Index waiting() const { return tail_ - head_; }

  KOKKOS_FUNCTION void hand_over(Index count) {
    if (count == 0) return;
    const Index first = Kokkos::atomic_fetch_add(&a_.count().queued, count);
    for (Index i = 0; i < count; ++i) a_.queue(first + i) = own_[head_++ % capacity];
  }

  KOKKOS_FUNCTION void carry(const Finding& fact, const Finding& summary) {
    if (fact.bits == 0) return;
    summary.for_each_target([&](Index to) { add({to, fact.group, fact.bits}); });
  }

  KOKKOS_FUNCTION void follow_summary(const Finding& summary) {
    for (Index cell = shared_load(a_.lists(summary.vertex).facts); cell != no_index;
         cell = shared_load(a_.table[cell].next)) {
      carry(a_.table.finding(cell), summary);
    }
  }

  KOKKOS_FUNCTION void follow_fact(const Finding& fact) {
    const Index vertex = fact.vertex;
    for (Index i = a_.flow_starts(vertex); i < a_.flow_starts(vertex + 1); ++i) {
      add({a_.flows(i), fact.group, fact.bits});
    }
    for (Index cell = shared_load(a_.lists(vertex).summaries); cell != no_index;
         cell = shared_load(a_.table[cell].next)) {
      carry(fact, a_.table.finding(cell));
    }
    for (Index i = a_.return_starts(vertex); i < a_.return_starts(vertex + 1); ++i) {
      match_return(a_.returns(i), fact);
    }
  }

  KOKKOS_FUNCTION void match_return(SiteReturn back, const Finding& fact) {
    const Index end = a_.call_starts(back.site + 1);
    Index call = a_.call_starts(back.site);
    for (Index high = end; call < high;) {
      const Index middle = call + (high - call) / 2;
      if (a_.calls(middle).group < fact.group) {
        call = middle + 1;
      } else {
        high = middle;
      }
    }
    for (; call < end && a_.calls(call).group == fact.group; ++call) {
      if ((fact.bits & bit_of(a_.calls(call).bit)) == 0) continue;
      add(Finding::summary(a_.calls(call).from, back.to));
    }
  }

  const SearchArrays& a_;
  Index own_[capacity];
  Index head_ = 0, tail_ = 0;
  bool is_full_ = false;
};

}  // namespace sluice
