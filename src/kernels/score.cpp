#include "kernels/score.hpp"

#include <algorithm>
#include <utility>

#include "kernels/chunk_sums.hpp"
#include "parallel/collectives.hpp"

namespace sluice {
namespace {

using reduce::State;

struct Chunks {
  DeviceArray<Index> rows;
  DeviceArray<double> weights;
  DeviceArray<Lanes> reached;
  DeviceArray<State> states;
  std::size_t channels, length, first;
};

template <class Sums>
struct SumChunk {
  SLUICE_WIDEST_VECTORS KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t cell = task * Sums::lanes / tile_lanes;
    const std::size_t tile = cell / chunks.channels % frontier.tiles;
    const std::size_t terms = chunks.rows.size();
    const std::size_t begin =
        (chunks.first + cell / chunks.channels / frontier.tiles) * chunks.length;
    const std::size_t end = terms - begin < chunks.length ? terms : begin + chunks.length;
    const std::size_t channel = cell % chunks.channels * terms;

    Sums sums(&chunks.states(cell * tile_lanes), task * Sums::lanes % tile_lanes,
              frontier.tile_info(tile).used);
    for (std::size_t term = begin; term < end; ++term) {
      const Lanes* const lanes = frontier.reaching(tile, chunks.rows(term));
      if (lanes != nullptr) sums.add(*lanes, chunks.weights(channel + term));
    }
    sums.finish(chunks.reached(cell));
  }
  Frontier frontier;
  Chunks chunks;
};

template <class Sums>
void sum_cells(const Frontier& frontier, const Chunks& chunks, std::size_t cells) {
  Kokkos::parallel_for("sluice::score::chunks", tasks(cells * tile_lanes / Sums::lanes),
                       SumChunk<Sums>{frontier, chunks});
}

template <class Item>
struct Zero {
  KOKKOS_FUNCTION void operator()(std::size_t i) const { items(i) = {}; }
  DeviceArray<Item> items;
};

template <Sum method>
struct FoldChunks {
  KOKKOS_FUNCTION void operator()(std::size_t column) const {
    State state = folded(column);
    for (std::size_t at = column; at < chunks * columns; at += columns) {
      if (reached(at / tile_lanes).has(at % tile_lanes)) reduce::add<method>(state, states(at));
    }
    folded(column) = state;
  }
  DeviceArray<Lanes> reached;
  DeviceArray<State> states, folded;
  std::size_t chunks, columns;
};

}  // namespace

Scorer::Scorer(Communicator sharers, std::vector<Index> rows, std::vector<double> weights,
               std::size_t channels, const SumOptions& options, const BatchPlan& plan)
    : sharers_(std::move(sharers)),
      options_(options),
      shape_(plan.shape),
      channels_(channels),
      own_chunks_(divide_up(rows.size(), options.chunk)),
      most_chunks_(max_over(sharers_, own_chunks_)),
      chunks_per_step_(plan.chunks_per_step),
      rows_(upload("sluice::score::rows", std::move(rows))),
      weights_(upload("sluice::score::weights", std::move(weights))),
      reached_("sluice::score::reached", checked_product(chunks_per_step_ * plan.tiles, channels)),
      states_("sluice::score::states", checked_product(reached_.device.size(), tile_lanes)),
      folded_("sluice::score::folded", plan.tiles * channels * tile_lanes) {
  if (sharers_.size() > 1) packet_.reserve(states_.device.size());
}

std::uint64_t Scorer::sum_chunks(const Frontier& frontier, std::uint64_t first) const {
  const std::uint64_t count =
      std::min(chunks_per_step_, own_chunks_ - std::min(own_chunks_, first));
  const std::size_t cells = count * frontier.tiles * channels_;
  const Chunks chunks{rows_,          weights_, reached_.device, states_.device, channels_,
                      options_.chunk, first};
  Kokkos::parallel_for("sluice::score::clear", each_of(cells), Zero<Lanes>{reached_.device});
  reduce::with_method(options_.method, [&](auto constant) {
    constexpr Sum method = decltype(constant)::value;
    shape_ == Shape::lockstep ? sum_cells<TileSums<method>>(frontier, chunks, cells)
                              : sum_cells<OneLaneSum<method>>(frontier, chunks, cells);
  });
  return count;
}

std::vector<double> Scorer::fold_here(const Frontier& frontier) const {
  const std::size_t columns = frontier.tiles * channels_ * tile_lanes;
  Kokkos::parallel_for("sluice::score::clear", each_of(columns), Zero<State>{folded_.device});
  for (std::uint64_t first = 0; first < own_chunks_; first += chunks_per_step_) {
    const std::uint64_t count = sum_chunks(frontier, first);
    reduce::with_method(options_.method, [&](auto method) {
      Kokkos::parallel_for("sluice::score::fold", each_of(columns),
                           FoldChunks<decltype(method)::value>{reached_.device, states_.device,
                                                               folded_.device, count, columns});
    });
  }
  const std::span<const State> states = folded_.to_host(0, columns);
  std::vector<double> scores(columns);
  std::transform(states.begin(), states.end(), scores.begin(),
                 [&](const State& state) { return reduce::finish(options_.method, state); });
  return scores;
}

std::vector<double> Scorer::fold_at_root(const Frontier& frontier) {
  const std::size_t columns = frontier.tiles * channels_ * tile_lanes;
  reduce::PacketSum sum(sharers_, options_.method, columns);
  for (std::uint64_t first = 0; first < most_chunks_; first += chunks_per_step_) {
    const std::uint64_t count = sum_chunks(frontier, first);
    const std::span<const Lanes> reached = reached_.to_host(0, count * columns / tile_lanes);
    const std::span<const State> states = states_.to_host(0, count * columns);
    packet_.clear();
    for (std::uint64_t step = 0; step < count; ++step) {
      const std::uint64_t chunk = (first + step) * sharers_.size() + sharers_.rank();
      for (std::size_t column = 0; column < columns; column += word_bits) {
        const std::size_t at = step * columns + column;
        for_each_bit(reached[at / tile_lanes].words[at % tile_lanes / word_bits], [&](int bit) {
          packet_.push_back({chunk, column + bit, states[at + bit]});
        });
      }
    }
    sum.add(packet_);
  }
  return sum.finish();
}

std::vector<double> Scorer::operator()(const Frontier& frontier) {
  return sharers_.size() == 1 ? fold_here(frontier) : fold_at_root(frontier);
}

}  // namespace sluice
