// Worklist tabulation (Reps, Horwitz and Sagiv, POPL 1995). A path edge (entry, vertex) says that a
// same-level path joins a callee's entry to the vertex. When one arrives at a return, each call of
// that entry at the return's site gets a summary, which extends the path edges that end at the
// call.
#include "baseline/summaries.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace baseline {
namespace {

/// Calls by their entry, in the order of their sites.
Adjacency callers_of(const Graph& graph) {
  std::vector<Edge> turned = graph.calls;
  for (Edge& edge : turned) std::swap(edge.from, edge.to);
  std::sort(turned.begin(), turned.end(), [](Edge a, Edge b) { return a.site < b.site; });
  return {graph.size(), turned};
}

class Tabulation {
 public:
  explicit Tabulation(const Graph& graph)
      : flows_(graph.size(), graph.flows),
        returns_(graph.size(), graph.returns),
        callers_(callers_of(graph)),
        entry_number_(graph.size(), none),
        call_number_(graph.size(), none) {
    for (const Edge& call : graph.calls) {
      if (entry_number_[call.to] == none) {
        entry_number_[call.to] = static_cast<std::uint32_t>(reached_.size());
        reached_.emplace_back();
      }
      if (call_number_[call.from] == none) {
        call_number_[call.from] = static_cast<std::uint32_t>(calls_.size());
        calls_.emplace_back();
      }
    }
  }

  /// Follows every path edge that the start of `entry` leads to.
  void start_at(Vertex entry) {
    add_path(entry, entry);
    while (!pending_.empty()) {
      const Edge path = pending_.back();
      pending_.pop_back();
      extend(path.from, path.to);
    }
  }

  std::vector<Edge> summaries() && { return std::move(summaries_); }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct CallVertex {
    std::vector<Vertex> entries;  ///< whose path edges end here
    std::unordered_set<Vertex> summary_ends;
  };

  void add_path(Vertex entry, Vertex vertex) {
    if (reached_[entry_number_[entry]].insert(vertex).second) pending_.push_back({entry, vertex});
  }

  void add_summary(Vertex from, Vertex to) {
    CallVertex& call = calls_[call_number_[from]];
    if (!call.summary_ends.insert(to).second) return;
    summaries_.push_back({from, to});
    for (const Vertex entry : call.entries) add_path(entry, to);
  }

  void extend(Vertex entry, Vertex vertex) {
    for (const auto& flow : flows_[vertex]) add_path(entry, flow.to);
    if (call_number_[vertex] != none) {
      CallVertex& call = calls_[call_number_[vertex]];
      call.entries.push_back(entry);
      for (const Vertex end : call.summary_ends) add_path(entry, end);
    }
    const auto callers = callers_[entry];
    for (const auto& exit : returns_[vertex]) {
      const auto [first, last] = std::equal_range(callers.begin(), callers.end(), exit,
                                                  [](auto a, auto b) { return a.site < b.site; });
      for (auto caller = first; caller != last; ++caller) add_summary(caller->to, exit.to);
    }
  }

  Adjacency flows_, returns_, callers_;
  std::vector<std::uint32_t> entry_number_, call_number_;
  /// A small set for each entry stays in the cache, where one set of all pairs would not.
  std::vector<std::unordered_set<Vertex>> reached_;
  std::vector<CallVertex> calls_;
  std::vector<Edge> pending_, summaries_;
};

}  // namespace

std::vector<Edge> find_summaries(const Graph& graph) {
  Tabulation tabulation(graph);
  for (const Edge& call : graph.calls) tabulation.start_at(call.to);
  return std::move(tabulation).summaries();
}

}  // namespace baseline
