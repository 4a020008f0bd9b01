// Tabulation (Reps, Horwitz and Sagiv, POPL 1995) for 64 entries at a time, on many threads.
//
// A fact says which entries of a group reach a vertex at their own level. Only facts that hold take
// room, so the work follows the sizes of the procedures and not entries × vertices. A fact's new
// bits go along the vertex's flows and summaries. Where they meet a return whose site calls one of
// those entries, there is a summary, which at once carries the facts of its own start. Nothing is
// ordered by procedure, so recursion is no special case, and one recursive group uses all threads.
#pragma once

#include "prepare/call_sites.hpp"
#include "prepare/pair_table.hpp"
#include "support/bits.hpp"
#include "support/kokkos.hpp"

namespace sluice {

struct FactCell {
  std::uint64_t key = no_key;  ///< (vertex, group)
  Word entries = 0;
  Word pending = 0;  ///< not yet passed on; a fact is in exactly one queue while this is not zero
  Index next = no_index;
};

struct SummaryCell {
  std::uint64_t key = no_key;  ///< (from, to)
  Index next = no_index;
};

using FactTable = PairTable<FactCell>;
using SummaryTable = PairTable<SummaryCell>;

struct SearchCounters {
  Index queued, ghost_facts, ghost_summaries;
  Index facts_full, summaries_full;
};

/// All that the kernels share.
struct SearchArrays {
  Index owned;
  DeviceArray<Index> flow_starts, flows, return_starts, call_starts;
  DeviceArray<SiteReturn> returns;
  DeviceArray<SiteCall> calls;
  DeviceArray<std::uint8_t> is_caller;

  FactTable facts;
  SummaryTable summaries;
  DeviceArray<Index> first_fact, first_summary;  ///< per caller: lists through the cells' `next`
  DeviceArray<Index> queue;                      ///< facts for the next launch
  DeviceArray<Index> ghost_facts, ghost_summaries;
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

  KOKKOS_FUNCTION void take(Index fact) {
    if (waiting() == capacity) hand_over(capacity / 2);
    own_[tail_++ % capacity] = fact;
  }

  /// Stops early once a table is full; the host then makes room and launches again.
  KOKKOS_FUNCTION void work() {
    while (waiting() > 0 && !is_full_) pass_on(own_[head_++ % capacity]);
  }

  /// False if the table is full.
  KOKKOS_FUNCTION bool add_fact(Index group, Index vertex, Word entries) {
    const auto [at, is_new] = a_.facts.find_or_add(vertex, group);
    if (at == no_index) return report_full(a_.count().facts_full);
    FactCell& fact = a_.facts[at];
    if (is_new) list_fact(at);
    if (!is_new && (entries & ~shared_load(fact.entries)) == 0) return true;
    const Word known = Kokkos::atomic_fetch_or(&fact.entries, entries);
    // Bits that another thread added before the fact was listed may have missed a summary.
    make_pending(at, is_new ? entries | known : entries & ~known);
    return true;
  }

  /// False if the table is full.
  KOKKOS_FUNCTION bool add_summary(Index from, Index to) {
    const auto [at, is_new] = a_.summaries.find_or_add(from, to);
    if (at == no_index) return report_full(a_.count().summaries_full);
    if (!is_new) return true;
    if (from >= a_.owned) {
      a_.ghost_summaries(Kokkos::atomic_fetch_add(&a_.count().ghost_summaries, Index{1})) = at;
      return true;
    }
    list_summary(at);
    for (Index i = shared_load(a_.first_fact(from)); i != no_index;
         i = shared_load(a_.facts[i].next)) {
      const Word entries = shared_load(a_.facts[i].entries);
      if (entries != 0 && !add_fact(group_of(i), to, entries)) make_pending(i, entries);
    }
    return true;
  }

  KOKKOS_FUNCTION void list_fact(Index fact) const {
    const Index vertex = vertex_of(fact);
    if (vertex < a_.owned && a_.is_caller(vertex) != 0) {
      prepend(a_.first_fact(vertex), fact, a_.facts[fact].next);
    }
  }

  KOKKOS_FUNCTION void list_summary(Index summary) const {
    const Index from = a_.summaries.first(summary);
    if (from < a_.owned) prepend(a_.first_summary(from), summary, a_.summaries[summary].next);
  }

  KOKKOS_FUNCTION void make_pending(Index fact, Word entries) {
    if (entries == 0 || Kokkos::atomic_fetch_or(&a_.facts[fact].pending, entries) != 0) return;
    if (vertex_of(fact) < a_.owned) return take(fact);
    a_.ghost_facts(Kokkos::atomic_fetch_add(&a_.count().ghost_facts, Index{1})) = fact;
  }

 private:
  static constexpr Index capacity = 256;

  KOKKOS_FUNCTION Index waiting() const { return tail_ - head_; }
  KOKKOS_FUNCTION Index vertex_of(Index fact) const { return a_.facts.first(fact); }
  KOKKOS_FUNCTION Index group_of(Index fact) const { return a_.facts.second(fact); }

  KOKKOS_FUNCTION void hand_over(Index count) {
    if (count == 0) return;
    const Index first = Kokkos::atomic_fetch_add(&a_.count().queued, count);
    for (Index i = 0; i < count; ++i) a_.queue(first + i) = own_[head_++ % capacity];
  }

  KOKKOS_FUNCTION bool report_full(Index& flag) {
    Kokkos::atomic_exchange(&flag, Index{1});
    is_full_ = true;
    return false;
  }

  KOKKOS_FUNCTION static void prepend(Index& first, Index cell, Index& next) {
    Index second = no_index;
    do {
      next = second = shared_load(first);
      fence_beside_atomic();
    } while (Kokkos::atomic_compare_exchange(&first, second, cell) != second);
    fence_beside_atomic();
  }

  KOKKOS_FUNCTION void pass_on(Index fact) {
    const Word entries = Kokkos::atomic_exchange(&a_.facts[fact].pending, Word{0});
    fence_beside_atomic();
    if (!follow_edges(group_of(fact), vertex_of(fact), entries)) make_pending(fact, entries);
  }

  KOKKOS_FUNCTION bool follow_edges(Index group, Index vertex, Word entries) {
    for (Index i = a_.flow_starts(vertex); i < a_.flow_starts(vertex + 1); ++i) {
      if (!add_fact(group, a_.flows(i), entries)) return false;
    }
    for (Index i = shared_load(a_.first_summary(vertex)); i != no_index;
         i = shared_load(a_.summaries[i].next)) {
      if (!add_fact(group, a_.summaries.second(i), entries)) return false;
    }
    for (Index i = a_.return_starts(vertex); i < a_.return_starts(vertex + 1); ++i) {
      if (!match_return(a_.returns(i), group, entries)) return false;
    }
    return true;
  }

  KOKKOS_FUNCTION bool match_return(SiteReturn back, Index group, Word entries) {
    const Index end = a_.call_starts(back.site + 1);
    Index call = a_.call_starts(back.site);
    for (Index high = end; call < high;) {
      const Index middle = call + (high - call) / 2;
      if (a_.calls(middle).group < group) {
        call = middle + 1;
      } else {
        high = middle;
      }
    }
    for (; call < end && a_.calls(call).group == group; ++call) {
      if ((entries & bit_of(a_.calls(call).bit)) == 0) continue;
      if (!add_summary(a_.calls(call).from, back.to)) return false;
    }
    return true;
  }

  const SearchArrays& a_;
  Index own_[capacity];
  Index head_ = 0, tail_ = 0;
  bool is_full_ = false;
};

}  // namespace sluice
