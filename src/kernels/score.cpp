#include "kernels/score.hpp"

#include <algorithm>
#include <utility>

#include "kernels/adders.hpp"
#include "kernels/chunk_sums.hpp"
#include "parallel/collectives.hpp"

namespace sluice {
namespace {

using reduce::Limbs;

static_assert(sizeof(reduce::State) == rounded_sum_bytes && sizeof(Limbs) == exact_slice_bytes);

struct Chunks {
  DeviceArray<Index> rows;
  DeviceArray<double> weights;
  DeviceArray<TermList> lists;
  DeviceArray<Lanes> reached;
  std::size_t length, first;
};

template <template <class> class Shaped, class Adder>
struct SumChunk {
  using Sums = Shaped<Adder>;

  SLUICE_WIDEST_VECTORS KOKKOS_FUNCTION void operator()(std::size_t task) const {
    const std::size_t cell = task * Sums::lanes / tile_lanes, slices = chunks.lists.size();
    const std::size_t tile = cell / slices % frontier.tiles;
    const TermList list = chunks.lists(cell % slices);
    const std::size_t begin = (chunks.first + cell / slices / frontier.tiles) * chunks.length;
    if (begin >= list.size) return;
    const std::size_t end = list.size - begin < chunks.length ? list.size : begin + chunks.length;

    Sums sums(&states(cell * tile_lanes), task * Sums::lanes % tile_lanes,
              frontier.tile_info(tile).used);
    for (std::size_t term = begin; term < end; ++term) {
      const Lanes* const lanes = frontier.reaching(tile, chunks.rows(list.first_row + term));
      if (lanes == nullptr) continue;
      sums.add(*lanes, Adder::term_of(list.slice, chunks.weights(list.first_weight + term)));
    }
    sums.finish(chunks.reached(cell));
  }

  void launch(std::size_t cells) const {
    Kokkos::parallel_for("sluice::score::chunks", tasks(cells * tile_lanes / Sums::lanes), *this);
  }

  Frontier frontier;
  Chunks chunks;
  DeviceArray<typename Adder::State> states;
};

template <class Item>
struct Zero {
  KOKKOS_FUNCTION void operator()(std::size_t i) const { items(i) = {}; }
  DeviceArray<Item> items;
};

template <class Adder>
struct FoldChunks {
  KOKKOS_FUNCTION void operator()(std::size_t column) const {
    typename Adder::State state = folded(column);
    for (std::size_t at = column; at < chunks * columns; at += columns) {
      if (reached(at / tile_lanes).has(at % tile_lanes)) Adder::add(state, states(at));
    }
    folded(column) = state;
  }
  DeviceArray<Lanes> reached;
  DeviceArray<typename Adder::State> states, folded;
  std::size_t chunks, columns;
};

}  // namespace

template <class State>
Scorer::States<State>::States(std::size_t chunk_count, std::size_t columns)
    : chunks("sluice::score::states", checked_product(chunk_count, columns)),
      folded("sluice::score::folded", columns) {}

Scorer::Scorer(const Communicator& sharers, std::vector<Index> rows, std::vector<double> weights,
               std::size_t channels, const SumOptions& options, const BatchPlan& plan)
    : Scorer(sharers,
             slice_terms(sharers, std::move(rows), std::move(weights), channels, options.method),
             options, plan) {}

Scorer::Scorer(Communicator sharers, SlicedTerms terms, const SumOptions& options,
               const BatchPlan& plan)
    : sharers_(std::move(sharers)),
      options_(options),
      shape_(plan.shape),
      own_chunks_(divide_up(terms.longest_list(), options.chunk)),
      most_chunks_(max_over(sharers_, own_chunks_)),
      chunks_per_step_(plan.chunks_per_step),
      slices_(terms.slices()),
      lists_(upload("sluice::score::lists", std::move(terms.lists))),
      rows_(upload("sluice::score::rows", std::move(terms.rows))),
      weights_(upload("sluice::score::weights", std::move(terms.weights))),
      reached_("sluice::score::reached",
               checked_product(chunks_per_step_ * plan.tiles, slices_.size())) {
  const std::size_t columns = plan.tiles * slices_.size() * tile_lanes;
  if (options.method == Sum::exact) {
    exact_ = {chunks_per_step_, columns};
  } else {
    rounded_ = {chunks_per_step_, columns};
    if (sharers_.size() > 1) packet_.reserve(rounded_.chunks.device.size());
  }
}

template <class Adder>
std::uint64_t Scorer::sum_chunks(const Frontier& frontier, std::uint64_t first,
                                 const DeviceArray<typename Adder::State>& states) const {
  const std::uint64_t count =
      std::min(chunks_per_step_, own_chunks_ - std::min(own_chunks_, first));
  const std::size_t cells = count * frontier.tiles * slices_.size();
  const Chunks chunks{rows_, weights_, lists_, reached_.device, options_.chunk, first};
  Kokkos::parallel_for("sluice::score::clear", each_of(cells), Zero<Lanes>{reached_.device});
  shape_ == Shape::lockstep ? SumChunk<TileSums, Adder>{frontier, chunks, states}.launch(cells)
                            : SumChunk<OneLaneSum, Adder>{frontier, chunks, states}.launch(cells);
  return count;
}

template <class Adder>
std::span<typename Adder::State> Scorer::fold_here(
    const Frontier& frontier, const States<typename Adder::State>& states) const {
  const std::size_t columns = frontier.tiles * slices_.size() * tile_lanes;
  Kokkos::parallel_for("sluice::score::clear", each_of(columns),
                       Zero<typename Adder::State>{states.folded.device});
  for (std::uint64_t first = 0; first < own_chunks_; first += chunks_per_step_) {
    const std::uint64_t count = sum_chunks<Adder>(frontier, first, states.chunks.device);
    Kokkos::parallel_for("sluice::score::fold", each_of(columns),
                         FoldChunks<Adder>{reached_.device, states.chunks.device,
                                           states.folded.device, count, columns});
  }
  return states.folded.to_host(0, columns);
}

template <Sum method>
std::vector<double> Scorer::score_alone(const Frontier& frontier) const {
  const std::span<const reduce::State> states = fold_here<RoundedAdder<method>>(frontier, rounded_);
  std::vector<double> scores(states.size());
  std::transform(states.begin(), states.end(), scores.begin(),
                 [](const reduce::State& state) { return reduce::finish(method, state); });
  return scores;
}

template <Sum method>
std::vector<double> Scorer::score_at_root(const Frontier& frontier) {
  const std::size_t columns = frontier.tiles * slices_.size() * tile_lanes;
  reduce::PacketSum sum(sharers_, method, columns);
  for (std::uint64_t first = 0; first < most_chunks_; first += chunks_per_step_) {
    const std::uint64_t count =
        sum_chunks<RoundedAdder<method>>(frontier, first, rounded_.chunks.device);
    const std::span<const Lanes> reached = reached_.to_host(0, count * columns / tile_lanes);
    const std::span<const reduce::State> states = rounded_.chunks.to_host(0, count * columns);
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

std::vector<double> Scorer::score_exactly(const Frontier& frontier) const {
  const std::span<Limbs> sums = fold_here<ExactAdder>(frontier, exact_);
  // As unsigned words, which wrap as two's complement does.
  sum_over(sharers_, {reinterpret_cast<std::uint64_t*>(sums.data()), sums.size() * Limbs::count});
  return reduce::round_slices(slices_, sums, tile_lanes);
}

std::vector<double> Scorer::operator()(const Frontier& frontier) {
  if (options_.method == Sum::exact) return score_exactly(frontier);
  std::vector<double> scores;
  reduce::with_method(options_.method, [&](auto constant) {
    constexpr Sum method = decltype(constant)::value;
    scores = sharers_.size() == 1 ? score_alone<method>(frontier) : score_at_root<method>(frontier);
  });
  return scores;
}

}  // namespace sluice
