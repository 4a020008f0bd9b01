// Terms with the same sign and exponent add as plain integers, with no shift. So each goes to the
// bin for its top 12 bits, and a bin goes to the long accumulator only when it overflows, and at
// the end. The idea is that of Neal's large superaccumulator.
#include <algorithm>
#include <array>
#include <cstdint>

#include "reduce/host_kernels.hpp"
#include "reduce/readers.hpp"

namespace sluice::reduce {
namespace {

constexpr std::size_t bin_count = std::size_t{1} << (64 - Scaled::fraction_bits);
// Terms take turns among copies of a bin, so that equal exponents do not wait for each other.
constexpr std::size_t copies = 4;
// For fewer terms, clearing and reading the bins costs more than they save.
constexpr std::size_t least_terms_to_bin = 2048;
constexpr std::size_t prefetch_distance = 256;

constexpr Scaled first_in(std::size_t bin) { return Scaled::of_bits(bin << Scaled::fraction_bits); }

/// A term's bits, less this, are its magnitude: one subtraction, for subnormals too.
constexpr std::array<std::uint64_t, bin_count> excess = [] {
  std::array<std::uint64_t, bin_count> table{};
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    table[bin] = (bin << Scaled::fraction_bits) - first_in(bin).magnitude;
  }
  return table;
}();

void add_bin(ExactSum& sum, std::size_t bin, std::uint64_t magnitude) {
  sum.add({magnitude, first_in(bin).position, first_in(bin).is_negative});
}

[[gnu::noinline, gnu::cold]] void add_overflow(ExactSum& sum, std::size_t bin) {
  for (int half = 0; half < 2; ++half) add_bin(sum, bin, std::uint64_t{1} << 63);
}

/// `count` is a multiple of `line_terms`.
template <class Reader>
void add_through_bins(Reader terms, std::size_t count, ExactSum& sum) {
  std::uint64_t bins[copies][bin_count + line_terms] = {};  // padded, to use different cache sets
  for (std::size_t line = 0; line < count; line += line_terms) {
    terms.prefetch(std::min(line + prefetch_distance, count));
#pragma GCC unroll 8
    for (std::size_t i = 0; i < line_terms; ++i) {
      const std::uint64_t bits = bits_of(terms[line + i]), bin = bits >> Scaled::fraction_bits;
      std::uint64_t& held = bins[i % copies][bin];
      if (__builtin_add_overflow(held, bits - excess[bin], &held)) add_overflow(sum, bin);
    }
  }
  for (const auto& copy : bins) {
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
      if (copy[bin] != 0) add_bin(sum, bin, copy[bin]);
    }
  }
}

}  // namespace

ExactSum add_exactly(const Terms& terms) {
  ExactSum sum{};
  std::size_t done = 0;
  if (terms.size() >= least_terms_to_bin) {
    done = terms.size() - terms.size() % line_terms;
    with_reader(terms, [&](auto reader) { add_through_bins(reader, done, sum); });
  }
  for (; done < terms.size(); ++done) sum.add(terms[done]);
  sum.carry();
  return sum;
}

}  // namespace sluice::reduce
