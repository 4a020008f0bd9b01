// Sums and dot products whose bits do not depend on the ranks or threads; see docs/reduce.md.
//
// A vector is the ranks' spans, joined in rank order. Every function is collective, takes the same
// options on all ranks (but for `threads`), and gives all of them the result or the same Error.
// A default Communicator is this process alone, and needs no MPI_Init.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sluice/communicator.hpp"
#include "sluice/error.hpp"
#include "sluice/sum.hpp"

namespace sluice::reduce {

struct Options {
  Sum method = SumOptions().method;
  /// With `method`, fixes the bits of an ordered sum.
  std::uint64_t chunk = SumOptions().chunk;
  /// The most sums that travel in one message. It never changes a result.
  std::size_t packet_width = 256;
  /// The most threads that read this rank's spans. Views use their execution space's instead.
  int threads = 1;
};

using Span = std::span<const double>;

double sum(const Communicator& ranks, Span x, const Options& options = {});

/// The sum of the rounded products.
double dot(const Communicator& ranks, Span x, Span y, const Options& options = {});

/// x1·y1 and x2·y2, in one message.
std::array<double, 2> dot2(const Communicator& ranks, Span x1, Span y1, Span x2, Span y2,
                           const Options& options = {});

/// The dot of each pair, with the bits that dot() gives. A rank's spans are all equally long.
std::vector<double> dots(const Communicator& ranks, const std::vector<std::pair<Span, Span>>& pairs,
                         const Options& options = {});

}  // namespace sluice::reduce
