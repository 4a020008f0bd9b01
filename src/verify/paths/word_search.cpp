// Dijkstra's algorithm on pairs of an entry and a node that it reaches at its own level (Knuth,
// 1977). A pair's key also counts the way from the start to its entry, and the least that
// is left to the goal, so the search stays near the path that it finds.
#include "verify/paths/word_search.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "verify/paths/length_table.hpp"
#include "verify/paths/search_limit.hpp"

namespace sluice::verify {
namespace {

using product::Node;
using product::Step;

/// A path from an entry: the pair `before`, and then an arc, or the pair `inside` a call, or
/// neither.
struct Pair {
  Index entry;
  Node node;
  std::uint64_t length = 0;
  Index before = no_index, inside = no_index;
  const product::Arc* arc = nullptr;
  bool is_settled = false;
};

struct Site {
  std::vector<Index> calls;
  std::vector<std::pair<Index, Node>> returns;
};

struct Entry {
  std::uint64_t distance;  // from the start
  std::unordered_map<Node, Index, product::NodeHash> pairs{};
  std::map<std::uint64_t, Site> sites{};
};

class WordSearch {
 public:
  WordSearch(const product::Steps& steps, const Distances& distances)
      : steps_(steps), distances_(distances) {}

  /// The pair that ends at the goal, or `no_index`. It has no value if that takes too many steps.
  std::optional<Index> run(const Node& start, const Node& goal, std::uint64_t most_steps) {
    enter(start, 0);
    std::vector<Step> steps;
    while (!queue_.empty()) {
      if (offers_ > most_steps) return std::nullopt;
      check_search(bytes_per_pair * pairs_.size());
      const Index number = queue_.top().second;
      queue_.pop();
      if (std::exchange(pairs_[number].is_settled, true)) continue;
      if (pairs_[number].entry == 0 && pairs_[number].node == goal) return number;
      steps_.list(pairs_[number].node, steps);
      for (const Step& step : steps) {
        if (steps_.is_of_use(step.to)) take(number, step);
      }
    }
    return no_index;
  }

  /// The first `count` edges of a pair's path, from its start or from its end.
  std::vector<WordPath::Crossed> list(Index whole, std::uint64_t count, bool from_end) const {
    struct Part {
      Index pair;
      bool is_only_arc;
    };
    std::vector<WordPath::Crossed> edges;
    for (std::vector<Part> parts{{whole, false}}; !parts.empty() && edges.size() < count;) {
      const Part part = parts.back();
      parts.pop_back();
      const Pair& pair = pairs_[part.pair];
      if (part.is_only_arc) edges.push_back({pairs_[pair.before].node.vertex, *pair.arc});
      if (part.is_only_arc || pair.length == 0) continue;
      if (from_end) parts.push_back({pair.before, false});
      if (pair.arc != nullptr) parts.push_back({part.pair, true});
      if (pair.inside != no_index) parts.push_back({pair.inside, false});
      if (!from_end) parts.push_back({pair.before, false});
    }
    return edges;
  }

  std::uint64_t length_of(Index pair) const { return pairs_[pair].length; }

 private:
  Index enter(const Node& node, std::uint64_t distance) {
    const auto [found, is_new] = entry_numbers_.try_emplace(node, Index(entries_.size()));
    if (is_new) {
      entries_.push_back({distance});
      offer({found->second, node});
    }
    return found->second;
  }

  void offer(const Pair& pair) {
    ++offers_;
    const Index left = distances_.at_least(static_cast<Index>(pair.node.vertex));
    if (left == no_index) return;
    Entry& entry = entries_[pair.entry];
    const auto [found, is_new] =
        entry.pairs.try_emplace(pair.node, checked_index(pairs_.size(), "steps of the search"));
    if (is_new) {
      pairs_.push_back(pair);
    } else if (Pair& known = pairs_[found->second];
               !known.is_settled && pair.length < known.length) {
      known = pair;
    } else {
      return;
    }
    queue_.emplace(saturating_sum(saturating_sum(entry.distance, pair.length), left),
                   found->second);
  }

  void offer_call(Index call, Index inside, const Node& to) {
    offer({pairs_[call].entry, to, saturating_sum(pairs_[call].length, pairs_[inside].length), call,
           inside});
  }

  void take(Index number, const Step& step) {
    const Pair from = pairs_[number];
    if (step.kind == EdgeKind::flow) {
      const std::uint64_t length = saturating_sum(from.length, step.arc != nullptr ? 1 : 0);
      offer({from.entry, step.to, length, number, no_index, step.arc});
    } else if (step.kind == EdgeKind::call) {
      const Index callee =
          enter(step.to, saturating_sum(entries_[from.entry].distance, from.length));
      Site& site = entries_[callee].sites[step.site];
      site.calls.push_back(number);
      for (const auto& [inside, to] : site.returns) offer_call(number, inside, to);
    } else {
      Site& site = entries_[from.entry].sites[step.site];
      site.returns.emplace_back(number, step.to);
      for (const Index call : site.calls) offer_call(call, number, step.to);
    }
  }

  using Waiting = std::pair<std::uint64_t, Index>;
  /// With its places in the tables and the queue, and room for the lists to double.
  static constexpr std::uint64_t bytes_per_pair = 6 * sizeof(Pair);

  const product::Steps& steps_;
  const Distances& distances_;
  std::uint64_t offers_ = 0;
  std::vector<Pair> pairs_;
  std::vector<Entry> entries_;
  std::unordered_map<Node, Index, product::NodeHash> entry_numbers_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue_;
};

}  // namespace

std::optional<WordPath> find_word_path(const product::Steps& steps, Distances& distances,
                                       VertexId from, VertexId to, std::uint64_t max_edges) {
  if (!steps.is_of_use(steps.start_at(from))) return std::nullopt;
  std::unique_ptr<WordSearch> search;
  const Index found = search_from_both_ends(distances, [&](std::uint64_t most_steps) {
    search = std::make_unique<WordSearch>(steps, distances);
    return search->run(steps.start_at(from), steps.answer_at(to), most_steps);
  });
  if (found == no_index) return std::nullopt;

  WordPath path{search->length_of(found)};
  const std::uint64_t listed = std::min(path.length, std::max<std::uint64_t>(2, max_edges));
  path.edges = search->list(found, listed, false);
  if (listed < path.length) path.edges.back() = search->list(found, 1, true).front();
  return path;
}

}  // namespace sluice::verify
