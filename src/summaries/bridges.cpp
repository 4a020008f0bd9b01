#include "summaries/bridges.hpp"

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

/// Calls `visit(sources, targets)` with the words of each bridge.
template <class Visit>
void for_each_bridge(std::span<const std::uint64_t> words, Visit visit) {
  const auto is_target = [](std::uint64_t word) { return word % 2 == 1; };
  for (auto begin = words.begin(); begin != words.end();) {
    const auto middle = std::find_if(begin, words.end(), is_target);
    const auto end = std::find_if_not(middle, words.end(), is_target);
    if (begin != middle && middle != end) visit(std::span(begin, middle), std::span(middle, end));
    begin = end;
  }
}

}  // namespace

std::uint64_t Bridges::edge_count() const {
  std::uint64_t edges = 0;
  for (Index bridge = 0; bridge < count(); ++bridge) {
    edges += sources(bridge).size() * targets(bridge).size();
  }
  return edges;
}

void Bridges::add(std::span<const Index> sources, std::span<const Index> targets) {
  for (const std::span<const Index> ends : {sources, targets}) {
    ends_.items.insert(ends_.items.end(), ends.begin(), ends.end());
    ends_.end_row();
  }
}

void Bridges::add(const Bridges& more) {
  for (Index bridge = 0; bridge < more.count(); ++bridge) {
    add(more.sources(bridge), more.targets(bridge));
  }
}

void Bridges::add(std::span<const std::uint64_t> words, LocalIds& vertices) {
  for_each_bridge(words, [&](auto sources, auto targets) {
    for (const auto ends : {sources, targets}) {
      for (const std::uint64_t word : ends) ends_.items.push_back(vertices.of(word / 2));
      ends_.end_row();
    }
  });
}

Bridges Bridges::gather(const Communicator& ranks) && {
  if (ranks.size() == 1) return std::move(*this);
  const Parcels<Index> starts = sluice::gather<Index>(ranks, ends_.starts);
  Bridges all;
  all.ends_.items = sluice::gather<Index>(ranks, std::exchange(ends_, {}).items).items;
  checked_index(all.ends_.items.size(), "edges");
  for (int rank = 0; rank < ranks.size() && ranks.is_root(); ++rank) {
    const Index before = all.ends_.starts.back();
    for (const Index end : starts.of(rank).subspan(1)) all.ends_.starts.push_back(before + end);
  }
  return all;
}

void Bridges::spell(Index bridge, const std::function<std::uint64_t(Index)>& number_of,
                    Words& words) const {
  for (const Index source : sources(bridge)) words.push_back(2 * number_of(source));
  for (const Index target : targets(bridge)) words.push_back(2 * number_of(target) + 1);
}

std::vector<Bridges::Words> split_by_shard(std::span<const std::uint64_t> words,
                                           const LocalIds& vertices, int shards) {
  std::vector<Bridges::Words> parts(shards);
  for_each_bridge(words, [&](auto sources, auto targets) {
    for (const std::uint64_t word : sources) parts[vertices.shard_of(word / 2)].push_back(word);
    for (const std::uint64_t word : sources) {
      Bridges::Words& part = parts[vertices.shard_of(word / 2)];
      if (part.back() % 2 == 0) part.insert(part.end(), targets.begin(), targets.end());
    }
  });
  return parts;
}

}  // namespace sluice
