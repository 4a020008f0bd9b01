#include "kernels/chunk_packets.hpp"

#include <utility>
#include <vector>

#include "parallel/collectives.hpp"

namespace sluice {
namespace {

using reduce::State;

/// A CPU's thread takes a word of lanes at once, and a GPU's thread one lane.
constexpr Index lanes_per_item = device_is_host ? word_bits : 1;

/// Says which sums a chunk has. Their states lie as [slice][reached lane], from `first_state` on.
struct Label {
  /// Calls `use(lane, place)` for the reached ones of an item's lanes, with their states' places.
  template <class Use>
  KOKKOS_FUNCTION void for_each_state(Index item, const Use& use) const {
    const Index slice = item * lanes_per_item / tile_lanes;
    const Index first = item * lanes_per_item % tile_lanes, word = first / word_bits;
    const Word own =
        reached.words[word] & (~Word{0} >> (word_bits - lanes_per_item)) * bit_of(first);
    if (own == 0) return;
    Index place =
        first_state + slice * lanes + count_bits(reached.words[word] & (bit_of(first) - 1));
    for (Index w = 0; w < word; ++w) place += count_bits(reached.words[w]);
    for_each_bit(own, [&](int bit) { use(slice * tile_lanes + word * word_bits + bit, place++); });
  }

  std::uint64_t chunk;  ///< among those of all shards
  Index worker, lanes, first_state;
  Lanes reached;
};

struct Packet {
  DeviceArray<Label> labels;
  DeviceArray<State> states;
};

Packet pack(const Scoring& scoring, Index workers, int shard, int shards) {
  const char* const name = "sluice::score::pack";
  const auto room = static_cast<Index>(scoring.chunks.length);
  const auto slices = static_cast<Index>(scoring.slices.size());
  const DeviceArray<Index> places = select(
      name, std::size_t{workers} * room,
      KOKKOS_LAMBDA(Index place) { return place % room < scoring.steps(place / room).kept; });
  const DeviceArray<Label> labels = tabulate<Label>(
      name, places.size(), KOKKOS_LAMBDA(Index i) {
        const KeptChunk& kept = scoring.chunks.all(places(i));
        Index lanes = 0;
        for (const Word word : kept.reached.words) lanes += count_bits(word);
        return Label{std::uint64_t{kept.number} * shards + shard, places(i) / room, lanes, 0,
                     kept.reached};
      });
  const DeviceArray<Index> firsts = tabulate<Index>(
      name, labels.size(), KOKKOS_LAMBDA(Index i) { return labels(i).lanes * slices; });
  const DeviceArray<State> states = allocate<State>(name, scan(name, firsts));
  for_each(
      name, labels.size(), KOKKOS_LAMBDA(Index i) { labels(i).first_state = firsts(i); });

  const Index items = slices * (tile_lanes / lanes_per_item);
  for_each(
      name, labels.size() * items, KOKKOS_LAMBDA(Index i) {
        const State* const kept = reinterpret_cast<const State*>(scoring.states.all.data()) +
                                  std::size_t{places(i / items)} * slices * tile_lanes;
        labels(i / items).for_each_state(
            i % items, [&](Index column, Index place) { states(place) = kept[column]; });
      });
  return {labels, states};
}

/// Collective. All shards' items on the first, and where those of each shard start.
template <class Item>
DeviceArray<Item> gather_on_first(const Communicator& sharers, const DeviceArray<Item>& own,
                                  std::vector<std::uint64_t>& starts) {
  const HostArray<Item> sent = on_host(own);
  std::vector<std::span<const Item>> outgoing(sharers.size());
  outgoing[0] = sent;
  Buffer<Item> all;
  starts = all_to_all_into(sharers, outgoing, [&](std::uint64_t count) {
    all.resize(checked_index(count, "partial sums"));
    return all.data();
  });
  return hand_over("sluice::score::packets", HostArray<Item>(std::move(all)));
}

template <Sum method>
void fold(const Packet& all, const DeviceArray<const std::uint64_t>& shard_starts,
          const Scoring& scoring, Index workers) {
  const char* const name = "sluice::score::fold";
  const DeviceArray<Label> labels = all.labels;
  const DeviceCsr<> of_worker = gather_rows(
      name, workers, labels.size(),
      KOKKOS_LAMBDA(Index i, const Emit<>& emit) { emit(labels(i).worker, i); });
  run_tasks(
      name, workers, KOKKOS_LAMBDA(std::size_t worker) {
        sort_row(of_worker.row(Index(worker)), [&](Index i) { return labels(i).chunk; });
      });

  const std::size_t columns = scoring.slices.size() * tile_lanes, items = columns / lanes_per_item;
  const DeviceArray<Word> words = scoring.totals;
  const DeviceArray<State> states = all.states;
  run_tasks(
      name, workers * items, KOKKOS_LAMBDA(std::size_t task) {
        State* const totals = reinterpret_cast<State*>(words.data()) + task / items * columns;
        for (const Index i : of_worker.row(Index(task / items))) {
          const std::uint64_t first = shard_starts(labels(i).chunk % (shard_starts.size() - 1));
          labels(i).for_each_state(Index(task % items), [&](Index column, Index place) {
            reduce::add<method>(totals[column], states(first + place));
          });
        }
      });
}

}  // namespace

void fold_kept_chunks(const Communicator& sharers, const Scoring& scoring, Index workers) {
  Packet packet = pack(scoring, workers, sharers.rank(), sharers.size());
  std::vector<std::uint64_t> starts;
  packet.labels = gather_on_first(sharers, packet.labels, starts);
  packet.states = gather_on_first(sharers, packet.states, starts);
  if (packet.labels.size() == 0) return;
  const auto shard_starts = lend("sluice::score::packets", starts);
  scoring.method == Sum::kahan ? fold<Sum::kahan>(packet, shard_starts, scoring, workers)
                               : fold<Sum::double_double>(packet, shard_starts, scoring, workers);
}

double chunk_packet_bytes(double chunks, double slices, double shards) {
  return (sizeof(Label) + sizeof(Index) + sizeof(State) * tile_lanes * slices) * chunks *
         (1 + shards);
}

}  // namespace sluice
