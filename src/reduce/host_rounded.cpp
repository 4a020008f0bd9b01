// An ordered sum is a chain of dependent additions, and its order is promised. But chunks do not
// depend on each other, so each lane of two vector registers takes a chunk of its own.
#include <algorithm>
#include <array>
#include <numeric>

#include "reduce/host_kernels.hpp"
#include "reduce/readers.hpp"
#include "support/widest_vectors.hpp"

namespace sluice::reduce {
namespace {

using Four [[gnu::vector_size(4 * sizeof(double))]] = double;

constexpr std::size_t lanes = 8;  // more would hide more latency, but read memory more slowly

// Chunks are often a power of two apart, so equal places in them compete for one cache set. In long
// chunks, each lane therefore runs a cache line ahead of the one before.
constexpr std::size_t least_length_to_stagger = 2048;

template <Sum method, class Reader>
State continued(State state, Reader terms, std::size_t begin, std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) add<method>(state, terms[i]);
  return state;
}

/// Adds a cache line of terms to each lane, from `done` past its start.
template <Sum method, class Reader>
void add_lines(std::array<StateOf<Four>, lanes / 4>& states, Reader terms,
               const std::array<std::size_t, lanes>& starts, std::size_t done) {
  double tile[lanes][line_terms];
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t i = 0; i < line_terms; ++i) tile[lane][i] = terms[starts[lane] + done + i];
  }
#pragma GCC unroll 1
  for (std::size_t i = 0; i < line_terms; ++i) {
    add<method>(states[0], Four{tile[0][i], tile[1][i], tile[2][i], tile[3][i]});
    add<method>(states[1], Four{tile[4][i], tile[5][i], tile[6][i], tile[7][i]});
  }
}

/// The states of up to `lanes` chunks of `length` terms, from term `first` on.
template <Sum method, class Reader>
SLUICE_WIDEST_VECTORS void add_side_by_side(Reader terms, std::size_t first, std::size_t length,
                                            std::span<State> states) {
  const std::size_t lead = length >= least_length_to_stagger ? line_terms : 0;
  std::array<std::size_t, lanes> starts{};
  std::array<StateOf<Four>, lanes / 4> running{};
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::size_t begin = first + std::min(lane, states.size() - 1) * length;  // spares repeat
    starts[lane] = begin + lane * lead;
    const State state = continued<method>({0, 0}, terms, begin, starts[lane]);
    running[lane / 4].high[lane % 4] = state.high;
    running[lane / 4].low[lane % 4] = state.low;
  }

  const std::size_t common = (length - (lanes - 1) * lead) / line_terms * line_terms;
  auto in_registers = running;  // which indexing by lane would prevent
  for (std::size_t done = 0; done < common; done += line_terms) {
    add_lines<method>(in_registers, terms, starts, done);
  }
  running = in_registers;

  for (std::size_t lane = 0; lane < states.size(); ++lane) {
    const State state{running[lane / 4].high[lane % 4], running[lane / 4].low[lane % 4]};
    states[lane] =
        continued<method>(state, terms, starts[lane] + common, first + (lane + 1) * length);
  }
}

template <class Reader>
SLUICE_WIDEST_VECTORS double add_interleaved(Reader terms, std::size_t count) {
  std::array<double, 32> sums{};
  std::size_t done = 0;
  for (; count - done >= sums.size(); done += sums.size()) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += terms[done + i];
  }
  for (; done < count; ++done) sums[0] += terms[done];
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

double add_plainly(const Terms& terms) {
  return with_reader(terms, [&](auto reader) { return add_interleaved(reader, terms.size()); });
}

void add_in_order(const Terms& terms, Sum method, State& state) {
  with_method(method, [&](auto constant) {
    state = continued<constant.value>(state, terms, 0, terms.size());
  });
}

void add_chunks(const Terms& terms, const SumOptions& options, std::span<State> states) {
  const std::size_t length = options.chunk, whole = terms.size() / length;
  for (std::size_t chunk = 0; chunk < whole; chunk += lanes) {
    const std::span<State> group = states.subspan(chunk, std::min(lanes, whole - chunk));
    with_reader(terms, [&](auto reader) {
      options.method == Sum::kahan
          ? add_side_by_side<Sum::kahan>(reader, chunk * length, length, group)
          : add_side_by_side<Sum::double_double>(reader, chunk * length, length, group);
    });
  }
  if (whole == states.size()) return;
  states.back() = {0, 0};
  add_in_order(terms.part(whole * length, terms.size() % length), options.method, states.back());
}

}  // namespace sluice::reduce
