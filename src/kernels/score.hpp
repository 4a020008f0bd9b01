// Sums the weights that each query of a tile reached, chunk by chunk, in the order of docs/sums.md.
#pragma once

#include "kernels/lockstep_sums.hpp"
#include "kernels/windows.hpp"

namespace sluice {

/// A chunk that a worker has summed and kept for the first shard; see chunk_packets.hpp.
struct KeptChunk {
  Index number;
  Lanes reached;
};

/// How far a worker has come through a tile's chunks, when they are summed in steps.
struct ScoreStep {
  Index begin, end;  ///< the chunks of this step
  Index kept;        ///< those of them that had a term
  Index next_end;    ///< as far as the next step could go; `no_index` if it could finish
};

/// The terms of this shard, and where their sums go. Arrays of words hold the adder's states.
struct Scoring {
  Sum method = Sum::fast;
  std::uint64_t chunk = 1;
  std::size_t channels = 0;
  DeviceArray<double> weights;  ///< terms × channels
  DeviceArray<reduce::Slice> slices;
  DeviceArray<Word> totals;      ///< [tile][slice][lane]
  PerWorker<Word> states;        ///< [chunk][slice][lane]
  PerWorker<KeptChunk> chunks;   ///< as many as there are in `states`
  DeviceArray<ScoreStep> steps;  ///< by worker; empty if the chunks are folded here
};

template <class Worker, class Adder>
struct Scorer {
  using State = typename Adder::State;

  /// Folds all the chunks into the tile's totals.
  KOKKOS_FUNCTION void score(Index tile) const {
    const Worker& self = windows.self;
    State* const totals = reinterpret_cast<State*>(scoring.totals.data()) + tile * columns();
    for (std::size_t i = self.rank(); i < columns(); i += self.size()) totals[i] = {};
    self.wait();
    for (Index chunk = next_chunk(0); chunk != no_index; chunk = next_chunk(chunk + 1)) {
      sum_chunk(chunk, 0, totals);
    }
    self.wait();
  }

  /// Sums the chunks of the worker's step, and keeps them apart.
  KOKKOS_FUNCTION void take_step() const {
    ScoreStep step = scoring.steps(worker);
    step.kept = 0;
    Index chunk = next_chunk(step.begin);
    for (; chunk < step.end; chunk = next_chunk(chunk + 1)) sum_chunk(chunk, step.kept++, nullptr);
    for (std::size_t room = scoring.chunks.length; room > 0 && chunk != no_index; --room) {
      chunk = next_chunk(chunk + 1);
    }
    step.next_end = chunk;
    windows.self.wait();
    if (windows.self.rank() == 0) scoring.steps(worker) = step;
  }

  const Windows<Worker>& windows;
  const Scoring& scoring;
  Shape shape;
  Index worker;

 private:
  KOKKOS_FUNCTION std::size_t columns() const { return scoring.slices.size() * tile_lanes; }

  KOKKOS_FUNCTION State* states_at(Index place) const {
    return reinterpret_cast<State*>(scoring.states.of(worker).items) + place * columns();
  }

  /// The chunk's first term, or the number of terms if it has none.
  KOKKOS_FUNCTION Index start_of(Index chunk) const {
    const std::uint64_t terms = windows.members.rows.size();
    return static_cast<Index>(chunk > terms / scoring.chunk ? terms : chunk * scoring.chunk);
  }

  /// The first chunk from `first` on that has a marked term, or `no_index`.
  KOKKOS_FUNCTION Index next_chunk(Index first) const {
    const Index term = windows.frontier.marks.next(start_of(first));
    return term == no_index ? no_index : static_cast<Index>(term / scoring.chunk);
  }

  KOKKOS_FUNCTION TermWindow window_of(Index count) const {
    return {windows.reached.items, count, windows.frontier.sets.items, scoring.weights.data(),
            scoring.channels};
  }

  /// Leaves the chunk's states and the lanes that have one at `place` in the worker's arrays, and
  /// adds them to `totals`, if there are any. A thread has its lanes to itself.
  KOKKOS_FUNCTION void sum_chunk(Index chunk, Index place, State* totals) const {
    const Worker& self = windows.self;
    KeptChunk& kept = scoring.chunks.of(worker)[place];
    self.wait();
    if (self.rank() == 0) kept = {chunk, {}};
#ifndef SLUICE_GPU_BUILD
    if (shape == Shape::lockstep) {
      Lanes own{};
      for (Index w = self.rank(); w < tile_words; w += self.size()) own.words[w] = ~Word{0};
      LockstepSums<Adder> sums{
          own, {scoring.slices.data(), scoring.slices.size()}, states_at(place)};
      windows.for_each(start_of(chunk), start_of(chunk + 1), true,
                       [&](Index count) { sums.add(window_of(count)); });
      for (Index w = self.rank(); w < tile_words; w += self.size()) {
        kept.reached.words[w] = sums.reached.words[w];
      }
      if (totals != nullptr) sums.fold(totals);
      return;
    }
#endif
    windows.for_each(start_of(chunk), start_of(chunk + 1), true, [&](Index count) {
      for (Index lane = self.rank(); lane < tile_lanes; lane += self.size()) {
        sum_lane(window_of(count), lane, states_at(place), kept.reached.words[lane / word_bits]);
      }
    });
    for (Index lane = self.rank(); lane < tile_lanes && totals != nullptr; lane += self.size()) {
      if ((self.load(kept.reached.words[lane / word_bits]) & bit_of(lane)) == 0) continue;
      for (std::size_t i = lane; i < columns(); i += tile_lanes)
        Adder::add(totals[i], states_at(place)[i]);
    }
  }

  KOKKOS_FUNCTION void sum_lane(const TermWindow& window, Index lane, State* states,
                                Word& reached) const {
    const bool had_term = (windows.self.load(reached) & bit_of(lane)) != 0;
    for (std::size_t slice = 0; slice < scoring.slices.size(); ++slice) {
      const reduce::Slice terms = scoring.slices(slice);
      State state = had_term ? states[slice * tile_lanes + lane] : State{};
      bool has_term = false;
      for (Index i = 0; i < window.count; ++i) {
        if (!window.lanes(i).has(lane)) continue;
        Adder::add(state, Adder::term_of(terms, window.weight(i, terms.column)));
        has_term = true;
      }
      if (!has_term) return;
      states[slice * tile_lanes + lane] = state;
    }
    if (!had_term) windows.self.set_bits(reached, bit_of(lane));
  }
};

}  // namespace sluice
