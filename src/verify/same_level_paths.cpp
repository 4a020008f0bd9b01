// The tabulation of Reps, Horwitz and Sagiv (POPL 1995), in the order of Knuth's generalisation of
// Dijkstra's algorithm (Information Processing Letters, 1977). The paths from all entries share one
// queue. A path is longer than the paths that it is made of, so the shortest in the queue is final,
// recursion or not. One that ends at a return makes a summary with each matching call of its entry,
// and that summary extends the paths, taken before or later, that end where the call starts.
#include "verify/same_level_paths.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace sluice::verify {
namespace {

class Tabulation {
 public:
  explicit Tabulation(const Network& network)
      : arcs_(network.arcs()),
        flows_from_(network.vertex_count()),
        calls_into_(network.vertex_count()),
        returns_from_(network.vertex_count()),
        makes_call_(network.vertex_count()),
        taken_to_(network.vertex_count()) {
    found_.summaries.resize(network.vertex_count());
    for (Index i = 0; i < arcs_.size(); ++i) {
      const auto [from, to, kind, site] = arcs_[i];
      if (kind == EdgeKind::flow) flows_from_[from].push_back(i);
      if (kind == EdgeKind::ret) returns_from_[from].push_back({site, i});
      if (kind != EdgeKind::call) continue;
      calls_into_[to].push_back({site, i});
      makes_call_[from] = true;
      found_.paths.start(to, to);
    }
    for (auto& calls : calls_into_) std::sort(calls.begin(), calls.end());
    for (auto& returns : returns_from_) std::sort(returns.begin(), returns.end());
  }

  SameLevelPaths run() && {
    PathTable& paths = found_.paths;
    for (Index path = paths.take_shortest(); path != no_index; path = paths.take_shortest()) {
      const Index entry = paths[path].context, end = paths[path].end;
      for (const Index flow : flows_from_[end])
        paths.extend(path, {flow}, 1, entry, arcs_[flow].to);
      for (const Summary& summary : found_.summaries[end]) extend(path, summary);
      if (makes_call_[end]) taken_to_[end].push_back(path);
      match(calls_into_[entry], path, returns_from_[end]);
    }
    return std::move(found_);
  }

 private:
  /// Orders by site alone.
  struct SiteArc {
    Index site, arc;
    bool operator<(const SiteArc& other) const { return site < other.site; }
  };

  /// Goes through the shorter list, since a callee can have very many callers.
  void match(std::span<const SiteArc> calls, Index inside, std::span<const SiteArc> returns) {
    const bool by_call = calls.size() < returns.size();
    const auto few = by_call ? calls : returns, many = by_call ? returns : calls;
    for (const SiteArc& one : few) {
      for (auto [other, end] = std::equal_range(many.begin(), many.end(), one); other != end;
           ++other) {
        add_summary(by_call ? Hop{one.arc, inside, other->arc} : Hop{other->arc, inside, one.arc});
      }
    }
  }

  void add_summary(const Hop& hop) {
    const Index start = arcs_[hop.arc].from;
    const Summary summary{hop, arcs_[hop.arc_back].to,
                          saturating_sum(found_.paths[hop.inside].length, 2)};
    found_.summaries[start].push_back(summary);
    for (const Index path : taken_to_[start]) extend(path, summary);
  }

  void extend(Index path, const Summary& summary) {
    PathTable& paths = found_.paths;
    paths.extend(path, summary.hop, summary.length, paths[path].context, summary.end);
  }

  const std::vector<Arc>& arcs_;
  // These are all by vertex.
  std::vector<std::vector<Index>> flows_from_;
  std::vector<std::vector<SiteArc>> calls_into_, returns_from_;
  std::vector<bool> makes_call_;
  std::vector<std::vector<Index>> taken_to_;  // only for vertices that make a call
  SameLevelPaths found_;
};

}  // namespace

SameLevelPaths find_same_level_paths(const Network& network) { return Tabulation(network).run(); }

}  // namespace sluice::verify
