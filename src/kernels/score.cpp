// An ordered sum must add each reached weight in turn. But queries that have reached the same terms
// of a chunk so far are in the same state, and in program graphs most queries of a tile have. So
// the lanes of a word form classes that share one sum, and a class splits when a row parts it.
#include "kernels/score.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"

namespace sluice {
namespace {

using reduce::State;

/// The sums of one word's lanes. A class is led by its lowest lane, which holds its state.
template <Sum method>
class LaneClasses {
 public:
  KOKKOS_FUNCTION void start(State* states) {
    states_ = states;
    states_[0] = {0, 0};
    members_[0] = ~Word{0};
    leaders_ = 1;
    reached_ = last_lanes_ = 0;
  }

  KOKKOS_FUNCTION void add(Word lanes, double weight) {
    if (lanes == 0) return;
    if (lanes != last_lanes_) refine(last_lanes_ = lanes);
    for_each_bit(lanes & leaders_,
                 [&](int leader) { reduce::add<method>(states_[leader], weight); });
  }

  /// Gives each lane that had a term its state, and returns those lanes.
  KOKKOS_FUNCTION Word finish() const {
    for_each_bit(leaders_ & reached_, [&](int leader) {
      for_each_bit(members_[leader], [&](int lane) { states_[lane] = states_[leader]; });
    });
    return reached_;
  }

 private:
  /// Splits classes until `lanes` is a union of them.
  KOKKOS_FUNCTION void refine(Word lanes) {
    reached_ |= lanes;
    Word covered = 0;
    for_each_bit(lanes & leaders_, [&](int leader) { covered |= members_[leader]; });
    if (covered == lanes) return;
    for_each_bit(leaders_, [&](int leader) {
      const Word parted = members_[leader] & (covered ^ lanes);
      if (parted == 0) return;
      const int new_leader = lowest_bit(parted);
      members_[leader] ^= parted;
      members_[new_leader] = parted;
      states_[new_leader] = states_[leader];
      leaders_ |= bit_of(new_leader);
    });
  }

  State* states_;
  Word leaders_, reached_, last_lanes_;
  Word members_[word_bits];
};

template <Sum method>
struct SumChunk {
  KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t tile = task / channels % frontier.tiles;
    const std::size_t begin = (first_chunk + task / channels / frontier.tiles) * chunk;
    const std::size_t end = rows.size() - begin < chunk ? rows.size() : begin + chunk;
    const double* const channel = &weights(task % channels * rows.size());

    LaneClasses<method> classes[tile_words];
    for (int w = 0; w < tile_words; ++w)
      classes[w].start(&states(task * tile_lanes + w * word_bits));
    for (std::size_t term = begin; term < end; ++term) {
      if (!frontier.is_active(tile, rows(term))) continue;
      const Lanes& lanes = frontier.at(tile, rows(term));
      for (int w = 0; w < tile_words; ++w) classes[w].add(lanes.words[w], channel[term]);
    }
    for (int w = 0; w < tile_words; ++w) reached(task).words[w] = classes[w].finish();
  }

  Frontier frontier;
  DeviceArray<Index> rows;
  DeviceArray<double> weights;
  DeviceArray<Lanes> reached;
  DeviceArray<State> states;
  std::size_t channels, chunk, first_chunk;
};

}  // namespace

Scorer::Scorer(Communicator sharers, std::vector<Index> rows, std::vector<double> weights,
               std::size_t channels, const SumOptions& options, const BatchPlan& plan)
    : sharers_(std::move(sharers)),
      options_(options),
      channels_(channels),
      own_chunks_(divide_up(rows.size(), options.chunk)),
      most_chunks_(max_over(sharers_, own_chunks_)),
      chunks_per_step_(plan.chunks_per_step),
      rows_(upload("sluice::score::rows", std::move(rows))),
      weights_(upload("sluice::score::weights", std::move(weights))),
      reached_("sluice::score::reached", checked_product(chunks_per_step_ * plan.tiles, channels)),
      states_("sluice::score::states", checked_product(reached_.device.size(), tile_lanes)) {
  packet_.reserve(states_.device.size());
}

void Scorer::sum_chunks(const Frontier& frontier, std::uint64_t first, std::uint64_t count) const {
  reduce::with_method(options_.method, [&](auto method) {
    Kokkos::parallel_for(
        "sluice::score::chunks", tasks(count * frontier.tiles * channels_),
        SumChunk<decltype(method)::value>{frontier, rows_, weights_, reached_.device,
                                          states_.device, channels_, options_.chunk, first});
  });
}

void Scorer::fill_packet(std::size_t tiles, std::uint64_t first, std::uint64_t count) {
  const std::span<const Lanes> reached = reached_.to_host(0, count * tiles * channels_);
  const std::span<const State> states = states_.to_host(0, reached.size() * tile_lanes);
  packet_.clear();
  for (std::size_t task = 0; task < reached.size(); ++task) {
    const std::uint64_t chunk =
        (first + task / channels_ / tiles) * sharers_.size() + sharers_.rank();
    const std::size_t column = task / channels_ % tiles * tile_lanes * channels_ + task % channels_;
    reached[task].for_each([&](int lane) {
      packet_.push_back({chunk, column + lane * channels_, states[task * tile_lanes + lane]});
    });
  }
}

std::vector<double> Scorer::operator()(const Frontier& frontier) {
  reduce::PacketSum sum(sharers_, options_.method, frontier.tiles * tile_lanes * channels_);
  for (std::uint64_t first = 0; first < most_chunks_; first += chunks_per_step_) {
    const std::uint64_t count =
        std::min(chunks_per_step_, own_chunks_ - std::min(own_chunks_, first));
    sum_chunks(frontier, first, count);
    fill_packet(frontier.tiles, first, count);
    sum.add(packet_);
  }
  return sum.finish();
}

}  // namespace sluice
