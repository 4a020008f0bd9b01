// Tabulation (Reps, Horwitz and Sagiv, POPL 1995) over gates, for 64 entries at a time, on many
// threads.
//
// A fact's new entries go along its node's flows and shortcuts. Where they meet a return whose site
// calls some of them, shortcuts are laid from those calls to the return's end. If there are several
// calls, the shortcuts pass through a *junction*, which every return of the site that is reached by
// the same entries shares. Nothing is ordered by procedure, so recursion is no special case, and
// one recursive group uses all threads.
//
// A fact and a shortcut at one node must meet even if two threads add them at the same moment. Each
// is put in its list, then comes a fence, then the other list is read: so at least one of the two
// threads sees the other's.
#pragma once

#include "device/work_queue.hpp"
#include "summaries/call_sites.hpp"
#include "summaries/fact_table.hpp"
#include "summaries/gates.hpp"

namespace sluice {

/// Shortcuts from one node. They come in blocks because each step along a list is a cache miss, and
/// each new item is counted where all threads contend.
struct ShortcutBlock {
  Index next;   ///< in the node's list
  Index to[7];  ///< then `no_index`
};

/// The first items of a node's two lists.
struct NodeLists {
  Index facts, shortcuts;
};

/// Stands for the calls of a CallGroup into some of its entries.
struct Junction {
  NodeLists lists;
  Index call_group;
  Index is_cut_short;  ///< if room ran out before all those calls had their shortcuts
  Word entries;
};

struct SearchCounters {
  Index blocks, junctions, about_ghosts, from_ghosts;
  Index is_full;  ///< the bits of Tabulation::Room that have run out
};

/// The arrays of the search, and what a thread does with them. Every step may be done twice with no
/// harm, so one that runs out of room is simply done again once there is more.
struct Tabulation {
  enum Room : Index { for_facts = 1, for_blocks = 2, for_junctions = 4, for_ghosts = 8 };

  /// Nodes are the gates, then the ghosts, and from here on the junctions.
  static constexpr Index first_junction = Index{1} << 31;

  /// Holds facts back until their cells have had time to reach the cache. Both calls are false if
  /// there was no room.
  class Adder {
   public:
    KOKKOS_FUNCTION Adder(const Tabulation& search, WorkList& work)
        : search_(search), work_(work) {}

    KOKKOS_FUNCTION bool add(const Fact& fact) {
      search_.table.prefetch(fact.node, fact.group);
      facts_[count_++] = fact;
      return count_ < room || flush();
    }

    KOKKOS_FUNCTION bool flush() {
      for (Index i = 0; i < count_; ++i) {
        if (!search_.add(facts_[i], work_)) return false;
      }
      count_ = 0;
      return true;
    }

   private:
    static constexpr Index room = device_is_host ? 32 : 1;

    const Tabulation& search_;
    WorkList& work_;
    Fact facts_[room];
    Index count_ = 0;
  };

  KOKKOS_FUNCTION bool is_ghost(Index node) const {
    return node >= gates.count() && node < first_junction;
  }

  /// Passes on what is new in a cell; false if there was no room.
  KOKKOS_FUNCTION bool operator()(Index cell, WorkList& work) const {
    const Fact news = table.fact(cell, atomic::exchange(table[cell].pending, 0));
    atomic::fence();
    Adder adder(*this, work);
    if (follow(news, atomic::load(table[cell].entries), adder) && adder.flush()) return true;
    make_pending(cell, news, work);
    return false;
  }

  KOKKOS_FUNCTION bool add(const Fact& fact, WorkList& work) const {
    const auto [cell, is_new] = table.find_or_add(fact.node, fact.group);
    if (cell == no_index) return run_out(for_facts);
    if (is_new) list(cell, fact.node);
    if (!is_new && (fact.entries & ~atomic::load(table[cell].entries)) == 0) return true;
    const Word known = atomic::set_bits(table[cell].entries, fact.entries);
    atomic::fence();
    // Entries that another thread added before the cell was listed may have missed a shortcut.
    const Word fresh = is_new ? fact.entries | known : fact.entries & ~known;
    make_pending(cell, {fact.node, fact.group, fresh}, work);
    return true;
  }

  /// A shortcut from a ghost is only recorded, for the host to send to its owner.
  KOKKOS_FUNCTION bool lay(Index from, Index to, Adder& adder) const {
    if (from == to) return true;
    if (is_ghost(from)) {
      const Index place = atomic::add(counters(0).from_ghosts, 1);
      if (place >= from_ghosts.size()) return run_out(for_ghosts);
      from_ghosts(place) = {from, to};
      return true;
    }

    NodeLists& lists = lists_of(from);
    if (!list_shortcut(lists.shortcuts, to)) return false;
    for (Index cell = atomic::load(lists.facts); cell != no_index;
         cell = atomic::load(table[cell].next)) {
      const Fact fact = table.fact(cell);
      if (fact.entries != 0 && !adder.add({to, fact.group, fact.entries})) return false;
    }
    return true;
  }

  /// Lays the shortcuts from a junction's calls. Other threads may be using it already.
  KOKKOS_FUNCTION bool feed_junction(Index number, Adder& adder) const {
    Junction& junction = junctions(number);
    const bool is_whole =
        lay_from_calls(junction.call_group, junction.entries, first_junction + number, adder) &&
        adder.flush();
    junction.is_cut_short = is_whole ? 0 : 1;
    return is_whole;
  }

  KOKKOS_FUNCTION void list(Index cell, Index node) const {
    if (!is_ghost(node)) push_front(lists_of(node).facts, cell, table[cell].next);
  }

  KOKKOS_FUNCTION void make_pending(Index cell, const Fact& fact, WorkList& work) const {
    if (fact.entries == 0 || atomic::set_bits(table[cell].pending, fact.entries) != 0) return;
    if (!is_ghost(fact.node)) return work.add(cell);
    about_ghosts(atomic::add(counters(0).about_ghosts, 1)) = cell;
  }

  /// Where the junction for these calls is remembered. A later one may take its place, which costs
  /// only a second junction for the same calls.
  KOKKOS_FUNCTION Index& memo_of(Index call_group, Word entries) const {
    return memos((scramble(scramble(entries) + call_group) >> 32) * memos.size() >> 32);
  }

  Gates gates;
  DeviceCsr<SiteReturn> returns;  ///< with nodes for their ends
  DeviceCsr<CallGroup> groups;    ///< with one more item, at which the last one's calls end
  DeviceArray<SiteCall> calls;    ///< with nodes for their starts

  FactTable table{};
  DeviceArray<NodeLists> gate_lists{};
  DeviceArray<ShortcutBlock> blocks{};
  DeviceArray<Junction> junctions{};
  DeviceArray<Index> memos{};         ///< junctions, by their calls
  DeviceArray<Index> about_ghosts{};  ///< cells for other shards
  DeviceArray<Arc> from_ghosts{};     ///< shortcuts for other shards
  DeviceArray<SearchCounters> counters{};

 private:
  KOKKOS_FUNCTION NodeLists& lists_of(Index node) const {
    return node < first_junction ? gate_lists(node) : junctions(node - first_junction).lists;
  }

  KOKKOS_FUNCTION bool run_out(Room room) const {
    atomic::set_bits(counters(0).is_full, room);
    return false;
  }

  KOKKOS_FUNCTION static void push_front(Index& first, Index item, Index& next) {
    for (Index second = atomic::load(first);;) {
      next = second;
      atomic::fence();
      second = atomic::replace(first, second, item);
      if (second == next) break;
    }
    atomic::fence();
  }

  /// Into the node's first block, or a new one if that is full. False if there was no room.
  KOKKOS_FUNCTION bool list_shortcut(Index& first_block, Index to) const {
    if (const Index block = atomic::load(first_block); block != no_index) {
      for (Index& place : blocks(block).to) {
        Index held = atomic::load(place);
        if (held == no_index) held = atomic::replace(place, no_index, to);
        if (held != no_index && held != to) continue;
        atomic::fence();
        return true;
      }
    }
    const Index block = atomic::add(counters(0).blocks, 1);
    if (block >= blocks.size()) return run_out(for_blocks);
    for (Index& place : blocks(block).to) place = no_index;
    blocks(block).to[0] = to;
    push_front(first_block, block, blocks(block).next);
    return true;
  }

  /// `fact` has the new entries, and `known` the earlier ones too.
  KOKKOS_FUNCTION bool follow(const Fact& fact, Word known, Adder& adder) const {
    for (Index block = atomic::load(lists_of(fact.node).shortcuts); block != no_index;
         block = atomic::load(blocks(block).next)) {
      for (const Index& place : blocks(block).to) {
        const Index to = atomic::load(place);
        if (to == no_index) break;
        if (!adder.add({to, fact.group, fact.entries})) return false;
      }
    }
    if (fact.node >= first_junction) return true;
    for (const Index next : gates.flows.row(fact.node)) {
      if (!adder.add({next, fact.group, fact.entries})) return false;
    }
    for (const SiteReturn back : returns.row(fact.node)) {
      if (back.to != no_index && !match(back, fact, known, adder)) return false;
    }
    return true;
  }

  KOKKOS_FUNCTION bool match(SiteReturn back, const Fact& fact, Word known, Adder& adder) const {
    const Index end = groups.starts(back.site + 1);
    Index at = groups.starts(back.site);
    for (Index high = end; at < high;) {
      const Index middle = at + (high - at) / 2;
      if (groups.items(middle).group < fact.group) {
        at = middle + 1;
      } else {
        high = middle;
      }
    }
    if (at == end || groups.items(at).group != fact.group) return true;
    const Word entries = groups.items(at).entries & fact.entries;
    if (entries == 0) return true;

    // One call into each entry is the rule, and then a junction pays from the third entry on.
    const CallGroup& group = groups.items(at);
    const int more_calls =
        int((&group + 1)->first_call - group.first_call) - count_bits(group.entries);
    if (count_bits(entries) + more_calls < 3) return lay_from_calls(at, entries, back.to, adder);
    // What is new depends on the timing, so returns seldom have it in common. All so far, they do.
    const Index junction = junction_for(at, group.entries & (known | entries), adder);
    return junction != no_index && lay(junction, back.to, adder);
  }

  KOKKOS_FUNCTION bool lay_from_calls(Index call_group, Word entries, Index to,
                                      Adder& adder) const {
    const Index end = groups.items(call_group + 1).first_call;
    for (Index call = groups.items(call_group).first_call; call < end; ++call) {
      if ((entries & bit_of(calls(call).bit)) != 0 && !lay(calls(call).from, to, adder))
        return false;
    }
    return true;
  }

  /// Its node, or `no_index` if there was no room. Many returns of a site may ask at the same
  /// moment, so a junction is remembered before it is fed, and only one of them feeds it.
  KOKKOS_FUNCTION Index junction_for(Index call_group, Word entries, Adder& adder) const {
    Index& memo = memo_of(call_group, entries);
    Index own = no_index;
    for (Index known = atomic::load(memo);;) {
      atomic::fence();
      if (known != no_index && atomic::load(junctions(known).call_group) == call_group &&
          atomic::load(junctions(known).entries) == entries) {
        return first_junction + known;
      }
      if (own == no_index) {
        own = atomic::add(counters(0).junctions, 1);
        if (own >= junctions.size()) break;
        junctions(own) = {{no_index, no_index}, call_group, 0, entries};
        atomic::fence();
      }
      const Index rival = atomic::replace(memo, known, own);
      if (rival == known) return feed_junction(own, adder) ? first_junction + own : no_index;
      known = rival;
    }
    run_out(for_junctions);
    return no_index;
  }
};

}  // namespace sluice
