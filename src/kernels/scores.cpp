#include "kernels/scores.hpp"

#include <algorithm>
#include <utility>

#include "kernels/chunk_packets.hpp"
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
  // An exact sum adds in any order, and a fast one may, so there the shards send only their totals.
  const bool is_exact = options.method == Sum::exact;
  const bool in_steps = sharers_.size() > 1 && !is_exact && options.method != Sum::fast;
  const std::size_t chunks = in_steps ? plan.chunks_per_step : 1;
  const std::size_t words = checked_product(columns(), words_in_state(options.method));
  totals_ = {"sluice::score::totals", checked_product(words, plan.tiles)};
  steps_ = {"sluice::score::steps", in_steps ? plan.workers : 0};
  scoring_ = {
      options.method,
      is_exact ? Scratch::window : options.chunk,
      inputs.channels,
      inputs.weights,
      upload("sluice::score::slices", slices_),
      totals_.device,
      {allocate<Word>("sluice::score::states", checked_product(words, chunks * plan.workers)),
       words * chunks},
      {allocate<KeptChunk>("sluice::score::chunks", chunks * plan.workers), chunks},
      steps_.device};
}

void Scores::finish(std::size_t tiles) {
  const std::size_t words = columns() * words_in_state(scoring_.method);
  const std::span<Word> totals = totals_.to_host(0, tiles * words);
  if (scoring_.method == Sum::fast) {
    sum_over(sharers_, std::span(reinterpret_cast<double*>(totals.data()), totals.size()));
  } else {
    // An exact sum's limbs wrap as two's complement does. Other totals are zero but on one shard.
    sum_over(sharers_, totals);
  }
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

void Scores::sum_over_shards(std::size_t tiles, const std::function<void()>& score) {
  if (steps_.size() == 0) {
    score();
    return finish(tiles);
  }

  // A tile's step ends where the first of the shards would run out of room, so that every chunk of
  // one step comes before those of the next. The first step only finds where that is.
  fill<Word>("sluice::score::totals", totals_.device, 0);
  std::vector<Index> ends(tiles);
  std::fill_n(steps_.host.data(), tiles, ScoreStep{});
  for (bool is_last = false; !is_last;) {
    is_last = std::all_of(ends.begin(), ends.end(), [](Index end) { return end == no_index; });
    steps_.to_device(tiles);
    score();
    const std::span<ScoreStep> steps = steps_.to_host(0, tiles);
    fold_kept_chunks(sharers_, scoring_, static_cast<Index>(tiles));
    for (std::size_t tile = 0; tile < tiles; ++tile) ends[tile] = steps[tile].next_end;
    const std::vector<Index> all = all_gather<Index>(sharers_, ends).items;
    for (std::size_t i = 0; i < all.size(); ++i)
      ends[i % tiles] = std::min(ends[i % tiles], all[i]);
    for (std::size_t tile = 0; tile < tiles; ++tile)
      steps[tile] = {steps[tile].end, ends[tile], 0, 0};
  }
  finish(tiles);
}

}  // namespace sluice
