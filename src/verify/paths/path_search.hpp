// The tabulation of Reps, Horwitz and Sagiv (POPL 1995), in the order of Knuth's generalisation of
// Dijkstra's algorithm (Information Processing Letters, 1977), and led towards its goals as in A*.
//
// With matched calls as single hops, what is left of each matching is an automaton of two stages.
// An *outer* path starts at an origin, and its context is that origin and a stage. Any other is a
// same-level path from a callee's entry, which is its context, and is begun only when a path comes
// to a call of that entry. All share one queue, in the order of the least length that a whole path
// through them can have. No part of a path comes after it in that order, so the first is final.
//
// It keeps only the length of each path. The few paths that are wanted in the end can be worked out
// from those, as in retrace.hpp.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sluice/analysis.hpp"
#include "verify/paths/distances.hpp"
#include "verify/paths/length_table.hpp"
#include "verify/paths/path.hpp"

namespace sluice::verify {

/// The first wins a tie.
enum Stage : Index { may_return, in_call };

inline Index outer_context(Index origin, Stage stage) { return 2 * origin + stage; }

/// Each is a set of vertices.
using Origins = std::vector<std::vector<Index>>;
/// By vertex, what a path adds to its length on coming there. Empty if there are none.
using Tolls = std::span<const std::uint32_t>;
/// By origin, a mask in which only the bit of its group is set. Empty if there are no groups.
using Groups = std::span<const std::uint8_t>;

class PathSearch {
 public:
  /// Only the `count` origins that are nearest to a vertex go on from it, in each stage: a later
  /// one is not among the nearest of anything beyond. So does the nearest of each group. A path
  /// that may return can go wherever one in a call can, so it counts for both stages. The distances
  /// must stay as they are.
  PathSearch(const SearchGraph& graph, const Distances& distances, Matching matching,
             const Origins& origins, Index count, Tolls tolls = {}, Groups groups = {});

  /// The next path, which is now final, if one is left.
  std::optional<Path> take();
  /// The arcs and matched calls that were tried so far.
  std::uint64_t steps() const { return steps_; }

  const SearchGraph& graph() const { return graph_; }
  /// Its length is in arcs, with any tolls. Only a final path is a part of others.
  LengthTable::Known find(Path path) const { return paths_.find(path.context, path.end); }
  std::uint32_t toll_at(Index vertex) const { return tolls_.empty() ? 0 : tolls_[vertex]; }
  /// What an arc adds to a path's length.
  std::uint64_t length_of(const Arc& arc) const { return std::uint64_t{1} + toll_at(arc.to); }
  /// The same for a matched call.
  std::uint64_t length_of(const Arc& call, std::uint64_t inside, const Arc& back) const {
    return saturating_sum(inside, length_of(call) + length_of(back));
  }

  bool is_outer(Index context) const { return context < outer_contexts_; }
  /// The context after an arc that is no part of a matched call, if the matching allows the arc.
  std::optional<Index> after(Index context, EdgeKind kind) const;
  /// The context of the paths from an entry, or `no_index`.
  Index context_from(Index entry) const { return entry_contexts_.find(entry); }
  /// The calls into the entries that have a context, ascending.
  std::vector<SitedArc> calls() const;

  /// Calls `visit` for those of `returns` that start where a final path from an entry ends. They
  /// ascend, and have one site.
  template <class Visit>
  void for_each_return(Index context, std::span<const SitedArc> returns, Visit visit) const {
    // It goes through the shorter list, since either can be very long.
    if (const std::vector<Index>& exits = entry_of(context).exits; exits.size() < returns.size()) {
      for (const Index exit : exits) {
        std::ranges::for_each(from_vertex(returns, returns.front().site, exit), visit);
      }
      return;
    }
    for (const SitedArc& back : returns) {
      if (find({context, back.from}).is_final) visit(back);
    }
  }

 private:
  struct Entry {
    std::uint64_t distance;      // from the nearest origin
    std::vector<Index> exits{};  // the ends of final paths at which a return starts
  };

  Entry& entry_of(Index context) { return entries_[context - outer_contexts_]; }
  const Entry& entry_of(Index context) const { return entries_[context - outer_contexts_]; }
  /// From an origin to the end of a path.
  std::uint64_t distance_of(Index context, std::uint64_t length) const;

  /// Whether the path may still go on from its end.
  bool has_room(Path path) const;
  void use_room(Path path);

  std::optional<Path> pop();
  void enqueue(Path path, std::uint64_t length);
  void offer(Path path, std::uint64_t length);
  void go_on(Path path, std::uint64_t length);
  void make_calls(Path path, std::uint64_t length);
  void enter(Index call, std::uint64_t distance);
  Index add_entry(Index entry, std::uint64_t distance);
  void leave(Path inside, std::uint64_t length);
  void add_summary(const Arc& call, std::uint64_t inside, const Arc& back);

  const SearchGraph& graph_;
  const Distances& distances_;
  Matching matching_;
  Tolls tolls_;
  Groups groups_;
  Index outer_contexts_;
  std::vector<Index> room_;  // with several origins: by vertex and stage, for how many more
  std::vector<std::uint8_t> groups_passed_;  // likewise, if there are groups

  LengthTable paths_;  // by context and end
  /// By the least length of a whole path, and then by the distance. Few of those occur at once.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<Path>> queue_;
  std::vector<Path> next_;  // what is left of the first of those, last first
  std::deque<Entry> entries_;
  Csr<SitedArc> calls_;  // by entry, ascending: all those into it, whether a path has come or not
  IndexMap entry_contexts_;

  IndexMap callers_;                        // numbers the vertices at which a call starts
  std::deque<std::vector<Index>> waiting_;  // by caller: the contexts of the final paths to it
  LengthTable summaries_;                   // by caller and end: the shortest matched call
  std::uint64_t steps_ = 0;
};

}  // namespace sluice::verify
