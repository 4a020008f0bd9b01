#include "prepare/hubs.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "device/mirrored.hpp"
#include "parallel/routing.hpp"

namespace sluice {
namespace {

using Direction = Levels::Direction;

constexpr std::uint64_t sample_size = 1024;
// Each costs a pass over the shard. A hub that is missed only makes the order worse.
constexpr int most_crossings = 32;
constexpr int least_share = 16;  // a hub reaches at least one row in so many

struct Candidate {
  std::uint64_t paths;
  RemoteRow row;
};

/// Rows with many paths of two edges through them: the best of each of some thousand random
/// buckets, among which two of the best 64 seldom meet.
std::vector<Candidate> find_candidates(int shard, const SweptGraph& graph) {
  const auto in_degrees = filled<Index>("sluice::hubs::in_degrees", graph.rows(), 0);
  for_each(
      "sluice::hubs::in_degrees", graph.successors.items.size(),
      KOKKOS_LAMBDA(Index edge) { atomic::add(in_degrees(graph.successors.items(edge)), 1); });
  constexpr int bucket_bits = 13;
  const auto best = filled<Word>("sluice::hubs::best", std::size_t{1} << bucket_bits, 0);
  for_each(
      "sluice::hubs::best", graph.inner_rows(), KOKKOS_LAMBDA(Index row) {
        const Word paths = Word{in_degrees(row)} * graph.successors.row(row).size();
        if (in_degrees(row) < 2 || paths == 0) return;
        atomic::raise(best(scramble(row) >> (word_bits - bucket_bits)),
                      (paths < no_index ? paths : no_index) << 32 | row);
      });
  std::vector<Candidate> candidates;
  for (const Word found : download(best)) {
    if (found != 0) candidates.push_back({found >> 32, {shard, static_cast<Index>(found)}});
  }
  return candidates;
}

/// Collective. The best of all shards' candidates.
std::vector<RemoteRow> choose_hubs(const Communicator& sharers, std::vector<Candidate> candidates) {
  const auto keep_best = [&] {
    std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
      return a.paths != b.paths ? a.paths > b.paths : a.row < b.row;
    });
    candidates.resize(std::min<std::size_t>(candidates.size(), word_bits));
  };
  keep_best();
  candidates = all_gather<Candidate>(sharers, candidates).items;
  keep_best();
  std::vector<RemoteRow> hubs(candidates.size());
  for (std::size_t i = 0; i < hubs.size(); ++i) hubs[i] = candidates[i].row;
  return hubs;
}

/// Collective. Adds the sets of ghost rows to those of the rows that they stand for, or backward,
/// the other way round. False if that changed nothing in any shard.
bool cross(const Communicator& sharers, const Links& links, const Mirrored<HubSet>& array) {
  struct Message {
    RemoteRow row;
    HubSet hubs;
  };
  const std::span<HubSet> sets = array.to_host();
  std::vector<Message> messages;
  for (int shard = 0; shard < sharers.size(); ++shard) {
    for (const Link link : links.row(shard)) {
      if (sets[link.row] != 0) messages.push_back({{shard, link.remote_row}, sets[link.row]});
    }
  }
  std::uint64_t changes = 0;
  const auto owner = [](const Message& message) { return message.row.shard; };
  for (const Message& message : route(sharers, std::move(messages), owner).items) {
    changes += (message.hubs & ~sets[message.row.row]) != 0 ? 1 : 0;
    sets[message.row.row] |= message.hubs;
  }
  array.to_device(sets.size());
  return sum_over(sharers, changes) > 0;
}

/// Collective. By row, the `hubs` that reach it, or backward, those that it reaches.
DeviceArray<HubSet> spread(const Communicator& sharers, const Condensed& condensed,
                           const std::vector<RemoteRow>& hubs, Direction direction) {
  const DeviceCsr<> successors = condensed.graph.successors;
  auto sets = filled<HubSet>("sluice::hubs::sets", condensed.graph.rows(), 0);
  const auto marked = lend("sluice::hubs::rows", hubs);
  const int shard = sharers.rank();
  for_each(
      "sluice::hubs::mark", hubs.size(), KOKKOS_LAMBDA(Index bit) {
        if (marked(bit).shard == shard) sets(marked(bit).row) = bit_of(bit);
      });

  const bool forward = direction == Direction::forward;
  const auto push = KOKKOS_LAMBDA(Index row) {
    if (sets(row) == 0) return;
    for (const Index next : successors.row(row)) {
      if ((sets(row) & ~atomic::load(sets(next))) != 0) atomic::set_bits(sets(next), sets(row));
    }
  };
  const auto pull = KOKKOS_LAMBDA(Index row) {
    HubSet below = sets(row);
    for (const Index next : successors.row(row)) below |= sets(next);
    sets(row) = below;
  };
  const Crew& crew = Crew::at_work();
  Links links;
  crew.lead([&] { links = forward ? condensed.ghosts : reverse_links(sharers, condensed.ghosts); });
  for (int crossings = 0;; ++crossings) {
    forward ? condensed.levels.for_each_row("sluice::hubs::above", direction, push)
            : condensed.levels.for_each_row("sluice::hubs::below", direction, pull);
    bool has_changed = false;
    crew.lead([&] {
      has_changed = crossings < most_crossings && cross(sharers, links, Mirrored<HubSet>(sets));
    });
    if (crew.from_leader(has_changed ? 1 : 0) == 0) return sets;
  }
}

/// Collective. The sets of evenly spread inner rows.
std::vector<HubSet> sample_of(const Communicator& sharers, Index rows,
                              const DeviceArray<HubSet>& sets) {
  const std::uint64_t stride = sum_over(sharers, rows) / sample_size + 1;
  const auto sample = allocate<HubSet>("sluice::hubs::sample", divide_up(rows, stride));
  for_each(
      "sluice::hubs::sample", sample.size(),
      KOKKOS_LAMBDA(Index i) { sample(i) = sets(i * stride); });
  return all_gather<HubSet>(sharers, download(sample)).items;
}

/// Gives the hubs their bits in the order of their closures' sizes.
Hubs rank_hubs(const std::vector<RemoteRow>& rows, const std::vector<HubSet>& sample) {
  std::vector<int> order(rows.size()), sizes(rows.size());
  std::iota(order.begin(), order.end(), 0);
  for (const HubSet above : sample) for_each_bit(above, [&](int hub) { ++sizes[hub]; });
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return sizes[a] < sizes[b]; });

  // A hub that reaches little would only break up the forest's order.
  std::erase_if(order, [&](int hub) { return sizes[hub] * least_share < int(sample.size()); });

  Hubs hubs;
  for (const int hub : order) hubs.rows.push_back(rows[hub]);
  std::map<HubSet, std::uint64_t> counts;
  for (const HubSet above : sample) {
    HubSet renamed = 0;
    for (std::size_t bit = 0; bit < order.size(); ++bit)
      renamed |= (above >> order[bit] & 1) << bit;
    ++counts[renamed];
  }
  hubs.sample.assign(counts.begin(), counts.end());
  return hubs;
}

}  // namespace

Hubs find_hubs(const Communicator& sharers, const Condensed& condensed, QueryOrder& order) {
  const SweptGraph graph = condensed.graph;
  const Crew& crew = Crew::at_work();
  const std::vector<Candidate> candidates = find_candidates(sharers.rank(), graph);
  std::vector<RemoteRow> rows;
  crew.lead([&] { rows = choose_hubs(sharers, candidates); });
  rows = broadcast<RemoteRow>(crew.members(), rows);

  DeviceArray<HubSet> above = spread(sharers, condensed, rows, Direction::forward);
  std::vector<HubSet> sample;
  crew.lead([&] { sample = sample_of(sharers, graph.inner_rows(), above); });
  above = {};
  Hubs hubs = rank_hubs(rows, broadcast<HubSet>(crew.members(), sample));
  order.hubs_below = spread(sharers, condensed, hubs.rows, Direction::backward);
  return hubs;
}

}  // namespace sluice
