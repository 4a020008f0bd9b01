#include "kernels/scores.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"
#include "threads/threads.hpp"

namespace sluice {
namespace {

std::size_t words_in_state(Sum method) {
  return (method == Sum::exact ? sizeof(reduce::Limbs) : sizeof(reduce::State)) / sizeof(Word);
}

template <class State>
std::span<const State> as_states(std::span<const Word> words) {
  return {reinterpret_cast<const State*>(words.data()), words.size_bytes() / sizeof(State)};
}

}  // namespace

double Scores::bytes(const BatchPlan& plan, Sum method, double slices) {
  const double state = sizeof(Word) * double(words_in_state(method));
  const double chunks = double(plan.workers) * double(plan.chunks_per_step);
  return slices * tile_lanes * (state * chunks + (state + sizeof(double)) * double(plan.tiles));
}

Scores::Scores(Communicator sharers, const SweeperInputs& inputs, const BatchPlan& plan)
    : sharers_(std::move(sharers)), slices_(inputs.slices) {
  const SumOptions& options = inputs.sum;
  // Integers add in any order, so for an exact sum the shards send only their folded totals.
  const bool is_exact = options.method == Sum::exact;
  const bool in_steps = sharers_.size() > 1 && !is_exact;
  const std::size_t chunks = in_steps ? plan.chunks_per_step : 1;
  const std::size_t words = checked_product(columns(), words_in_state(options.method));
  totals_ = {"sluice::score::totals", in_steps ? 0 : checked_product(words, plan.tiles)};
  states_ = {"sluice::score::states", checked_product(words, chunks * plan.workers)};
  chunks_ = {"sluice::score::chunks", chunks * plan.workers};
  steps_ = {"sluice::score::steps", in_steps ? plan.workers : 0};
  scoring_ = {options.method,
              is_exact ? Scratch::window : options.chunk,
              inputs.channels,
              inputs.weights,
              upload("sluice::score::slices", slices_),
              totals_.device,
              {states_.device, words * chunks},
              {chunks_.device, chunks},
              steps_.device};
}

void Scores::finish(std::size_t tiles) {
  const std::size_t words = columns() * words_in_state(scoring_.method);
  const std::span<Word> totals = totals_.to_host(0, tiles * words);
  sum_over(sharers_, totals);  // of exact sums, whose limbs wrap as two's complement does
  const std::size_t per_tile = scoring_.channels * tile_lanes;
  values_.resize(tiles * per_tile);
  for_each_task(tiles, [&](std::size_t tile) {
    const std::span<const Word> own = totals.subspan(tile * words, words);
    double* const scores = &values_[tile * per_tile];
    if (scoring_.method == Sum::exact) {
      std::ranges::copy(reduce::round_slices(slices_, as_states<reduce::Limbs>(own), tile_lanes),
                        scores);
    } else {
      std::ranges::transform(
          as_states<reduce::State>(own), scores,
          [&](const reduce::State& state) { return reduce::finish(scoring_.method, state); });
    }
  });
}

void Scores::pack(std::size_t worker, Index chunks, std::vector<reduce::Partial>& packet) const {
  const auto states = as_states<reduce::State>(states_.to_host(
      worker * scoring_.states.length, chunks * columns() * words_in_state(scoring_.method)));
  std::size_t first = 0;
  for (const KeptChunk& kept : chunks_.to_host(worker * scoring_.chunks.length, chunks)) {
    const std::uint64_t chunk = std::uint64_t{kept.number} * sharers_.size() + sharers_.rank();
    for (std::size_t column = 0; column < columns(); column += word_bits) {
      for_each_bit(kept.reached.words[column / word_bits % tile_words], [&](int bit) {
        packet.push_back({chunk, worker * columns() + column + bit, states[first + column + bit]});
      });
    }
    first += columns();
  }
}

void Scores::sum_over_shards(std::size_t tiles, const std::function<void()>& score) {
  if (steps_.size() == 0) {
    score();
    return finish(tiles);
  }

  // A tile's step ends where the first of the shards would run out of room, so that every chunk of
  // one step comes before those of the next. The first step only finds where that is.
  reduce::PacketSum sum(sharers_, scoring_.method, tiles * columns());
  std::vector<reduce::Partial> packet;
  std::vector<Index> ends(tiles);
  std::fill_n(steps_.host.data(), tiles, ScoreStep{});
  for (bool is_last = false; !is_last;) {
    is_last = std::all_of(ends.begin(), ends.end(), [](Index end) { return end == no_index; });
    steps_.to_device(tiles);
    score();
    const std::span<ScoreStep> steps = steps_.to_host(0, tiles);
    packet.clear();
    for (std::size_t tile = 0; tile < tiles; ++tile) {
      pack(tile, steps[tile].kept, packet);
      ends[tile] = steps[tile].next_end;
    }
    sum.add(packet);
    const std::vector<Index> all = all_gather<Index>(sharers_, ends).items;
    for (std::size_t i = 0; i < all.size(); ++i)
      ends[i % tiles] = std::min(ends[i % tiles], all[i]);
    for (std::size_t tile = 0; tile < tiles; ++tile)
      steps[tile] = {steps[tile].end, ends[tile], 0, 0};
  }
  values_ = sum.finish();
}

}  // namespace sluice
