#include "reduce/slices.hpp"

#include <algorithm>
#include <bit>

#include "parallel/collectives.hpp"
#include "reduce/rounding.hpp"

namespace sluice::reduce {
namespace {

/// The positions from `begin` up to `end` hold every bit that is set in some term.
struct Extent {
  void include(const Extent& other) {
    begin = std::min(begin, other.begin);
    end = std::max(end, other.end);
  }

  int begin = Scaled::infinite_position + Scaled::fraction_bits, end = 0;
};

Extent extent_of(const Terms& terms) {
  Extent extent;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Scaled term = Scaled::of_bits(bits_of(terms[i]));
    if (term.magnitude == 0) continue;
    extent.include({term.position + std::countr_zero(term.magnitude),
                    term.position + 64 - std::countl_zero(term.magnitude)});
  }
  return extent;
}

}  // namespace

std::vector<Slice> slice_columns(const Communicator& ranks, std::span<const Terms> columns) {
  if (columns.empty()) return {};
  const int digit_bits = std::countl_zero(sum_over(ranks, columns[0].size()) | 1) - 1;
  std::vector<Extent> own(columns.size());
  std::transform(columns.begin(), columns.end(), own.begin(), extent_of);
  const Parcels<Extent> extents = all_gather<Extent>(ranks, own);

  std::vector<Slice> slices;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    Extent whole;
    for (int rank = 0; rank < ranks.size(); ++rank) whole.include(extents.of(rank)[column]);
    int low = whole.begin;
    do {
      slices.push_back({column, low, digit_bits});
      low += Limbs::count * digit_bits;
    } while (low < whole.end);
  }
  return slices;
}

std::vector<double> round_slices(std::span<const Slice> slices, std::span<const Limbs> sums,
                                 std::size_t lanes) {
  std::vector<double> rounded;
  rounded.reserve(sums.size());
  std::vector<std::int64_t> limbs;
  while (!sums.empty()) {
    for (auto lowest = slices.begin(); lowest != slices.end();) {
      const auto end = std::find_if(
          lowest, slices.end(), [&](const Slice& slice) { return slice.column != lowest->column; });
      const std::size_t count = end - lowest;
      limbs.resize(count * Limbs::count);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t i = 0; i < count; ++i) {
          std::copy_n(sums[i * lanes + lane].values, Limbs::count, &limbs[i * Limbs::count]);
        }
        rounded.push_back(round_limbs(limbs, lowest->low, lowest->digit_bits));
      }
      sums = sums.subspan(count * lanes);
      lowest = end;
    }
  }
  return rounded;
}

}  // namespace sluice::reduce
