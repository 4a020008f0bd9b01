#include "prepare/hubs.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <tuple>
#include <utility>

#include "parallel/routing.hpp"

namespace sluice {
namespace {

constexpr std::uint64_t sample_size = 1024;

// Each costs a pass over the shard. A hub that is missed only loses the shortcut.
constexpr int most_crossings = 32;

/// Collective. The rows with the most paths of two edges through them, the same on every shard.
std::vector<RemoteRow> choose_hubs(const Communicator& sharers, const SweptGraph& graph) {
  struct Candidate {
    std::uint64_t paths;
    RemoteRow row;
  };
  const auto better = [](const Candidate& a, const Candidate& b) {
    return std::tie(b.paths, a.row) < std::tie(a.paths, b.row);
  };
  std::vector<Index> in_degrees(graph.rows);
  for (const Index next : graph.successors.items) ++in_degrees[next];

  std::priority_queue<Candidate, std::vector<Candidate>, decltype(better)> best(better);
  for (Index row = 0; row < graph.successors.rows(); ++row) {
    const Candidate next{in_degrees[row] * graph.successors.row(row).size(), {sharers.rank(), row}};
    if (next.paths == 0 || (best.size() == word_bits && !better(next, best.top()))) continue;
    best.push(next);
    if (best.size() > word_bits) best.pop();
  }
  std::vector<Candidate> all;
  for (; !best.empty(); best.pop()) all.push_back(best.top());
  all = all_gather<Candidate>(sharers, all).items;
  std::sort(all.begin(), all.end(), better);

  std::vector<RemoteRow> hubs;
  for (std::size_t i = 0; i < all.size() && i < word_bits; ++i) hubs.push_back(all[i].row);
  return hubs;
}

/// Collective. Carries the sets forward until none changes in any shard.
void spread_down(const Communicator& sharers, const SweptGraph& graph, std::vector<HubSet>& sets) {
  struct Message {
    RemoteRow row;
    HubSet hubs;
  };
  std::vector<Word> dirty(divide_up(graph.rows, word_bits));
  const auto add = [&](Index row, HubSet hubs) {
    dirty[row / word_bits] |= Word{(hubs & ~sets[row]) != 0} << row % word_bits;
    sets[row] |= hubs;
  };
  for (Index row = 0; row < graph.rows; ++row) add(row, std::exchange(sets[row], 0));

  for (std::vector<Message> messages;;) {
    for (Index word = 0; word < graph.successors.rows() / word_bits; ++word) {
      while (dirty[word] != 0) {
        const Index row = word * word_bits + lowest_bit(dirty[word]);
        dirty[word] ^= bit_of(row);
        for (const Index next : graph.successors.row(row)) add(next, sets[row]);
      }
    }
    messages.clear();
    for (int shard = 0; shard < sharers.size(); ++shard) {
      for (const auto [row, remote_row] : graph.ghosts.row(shard)) {
        if ((dirty[row / word_bits] & bit_of(row)) == 0) continue;
        dirty[row / word_bits] ^= bit_of(row);
        messages.push_back({{shard, remote_row}, sets[row]});
      }
    }
    if (sum_over(sharers, messages.size()) == 0) return;
    messages =
        route(sharers, std::move(messages), [](const Message& it) { return it.row.shard; }).items;
    for (const Message& message : messages) add(message.row.row, message.hubs);
  }
}

void spread_up(const Communicator& sharers, const SweptGraph& graph, std::vector<HubSet>& sets) {
  int crossings = 0;
  do {
    for (Index row = graph.successors.rows(); row-- > 0;) {
      HubSet hubs = sets[row];
      for (const Index next : graph.successors.row(row)) hubs |= sets[next];
      sets[row] = hubs;
    }
  } while (crossings++ < most_crossings && copy_from_owners(sharers, graph.ghosts, sets));
}

/// Collective. The sets of evenly spread inner rows.
std::vector<HubSet> sample_of(const Communicator& sharers, const SweptGraph& graph,
                              std::span<const HubSet> sets) {
  // An odd stride does not fall in step with the two layers.
  const std::uint64_t stride = sum_over(sharers, graph.successors.rows()) / sample_size | 1;
  std::vector<HubSet> sample;
  for (std::uint64_t row = 0; row < graph.successors.rows(); row += stride) {
    sample.push_back(sets[row]);
  }
  return all_gather<HubSet>(sharers, sample).items;
}

std::uint64_t count_meeting(std::span<const HubSet> sets, HubSet hubs) {
  return std::count_if(sets.begin(), sets.end(), [&](HubSet set) { return (set & hubs) != 0; });
}

}  // namespace

bool copy_from_owners(const Communicator& sharers, const Links& stand_ins,
                      std::vector<HubSet>& sets) {
  std::vector<RemoteRow> remote_rows;
  for (int shard = 0; shard < sharers.size(); ++shard) {
    for (const Link link : stand_ins.row(shard)) remote_rows.push_back({shard, link.remote_row});
  }
  const std::vector<HubSet> remote_sets = ask<RemoteRow>(
      sharers, remote_rows, [](RemoteRow remote) { return remote.shard; },
      [&](RemoteRow remote) { return sets[remote.row]; });
  std::uint64_t changes = 0;
  for (std::size_t i = 0; i < remote_sets.size(); ++i) {
    if (std::exchange(sets[stand_ins.items[i].row], remote_sets[i]) != remote_sets[i]) ++changes;
  }
  return sum_over(sharers, changes) > 0;
}

Hubs find_hubs(const Communicator& sharers, const SweptGraph& graph) {
  const std::vector<RemoteRow> rows = choose_hubs(sharers, graph);
  std::vector<int> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  const auto mark = [&] {
    std::vector<HubSet> sets(graph.rows);
    for (std::size_t bit = 0; bit < order.size(); ++bit) {
      const auto [shard, row] = rows[order[bit]];
      if (shard == sharers.rank()) sets[row] = bit_of(bit);
    }
    return sets;
  };

  // The bits can be given in the order of the closures' sizes only once those are known.
  Hubs hubs{mark(), {}};
  spread_down(sharers, graph, hubs.above);
  const std::vector<HubSet> sample = sample_of(sharers, graph, hubs.above);
  std::vector<std::uint64_t> sizes(rows.size());
  for (const int hub : order) sizes[hub] = count_meeting(sample, bit_of(hub));
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return sizes[a] < sizes[b]; });
  HubSet last = 0, renamed = 0;
  for (HubSet& set : hubs.above) {
    if (set != 0 && std::exchange(last, set) != set) {
      renamed = 0;
      for (std::size_t bit = 0; bit < order.size(); ++bit)
        renamed |= (set >> order[bit] & 1) << bit;
    }
    if (set != 0) set = renamed;
  }
  copy_from_owners(sharers, graph.ghosts, hubs.above);

  hubs.below = mark();
  spread_up(sharers, graph, hubs.below);
  return hubs;
}

Closures::Closures(const Communicator& sharers, const SweptGraph& graph,
                   std::span<const HubSet> above)
    : sample_(sample_of(sharers, graph, above)) {
  std::map<HubSet, std::uint64_t> vertices;
  auto last = vertices.end();
  for (Index row = 0; row < graph.successors.rows(); ++row) {
    if (above[row] == 0 || graph.vertex_count[row] == 0) continue;
    if (last == vertices.end() || last->first != above[row]) {
      last = vertices.try_emplace(above[row]).first;
    }
    last->second += graph.vertex_count[row];
  }
  vertices_below_.assign(vertices.begin(), vertices.end());
}

std::uint64_t Closures::own_vertices(HubSet hubs) const {
  if (hubs == 0) return 0;
  std::uint64_t total = 0;
  for (const auto& [above, vertices] : vertices_below_) total += (above & hubs) != 0 ? vertices : 0;
  return total;
}

std::uint64_t Closures::sampled_rows(HubSet hubs) const { return count_meeting(sample_, hubs); }

}  // namespace sluice
