#include "verify/audit/plain_sum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace sluice::verify {
namespace {

using Integer = LongSum::Integer;
constexpr int fraction_bits = 52, least_exponent = -1074;

void add_at(Integer& integer, std::size_t word, std::uint64_t value) {
  for (; value != 0; ++word) {
    integer[word] += value;
    value = integer[word] < value ? 1 : 0;
  }
}

Integer difference(Integer larger, const Integer& smaller) {
  bool borrow = false;
  for (std::size_t word = 0; word < larger.size(); ++word) {
    const bool borrows = larger[word] < smaller[word] || (larger[word] == smaller[word] && borrow);
    larger[word] = larger[word] - smaller[word] - (borrow ? 1 : 0);
    borrow = borrows;
  }
  return larger;
}

double nearest_double(const Integer& integer) {
  const auto bit = [&](int place) { return integer[place / 64] >> (place % 64) & 1; };
  int top = static_cast<int>(integer.size()) * 64 - 1;
  while (top > 0 && bit(top) == 0) --top;
  const int last = std::max(top - fraction_bits, 0);

  std::uint64_t significand = 0;
  for (int place = top; place >= last; --place) significand = 2 * significand + bit(place);
  if (last > 0 && bit(last - 1) == 1) {
    std::uint64_t rounds_up = significand & 1;
    for (int place = last - 2; place >= 0 && rounds_up == 0; --place) rounds_up = bit(place);
    significand += rounds_up;
  }
  return std::ldexp(static_cast<double>(significand), last + least_exponent);
}

}  // namespace

void LongSum::add(double term) {
  constexpr std::uint64_t leading_one = std::uint64_t{1} << fraction_bits;
  const auto bits = std::bit_cast<std::uint64_t>(std::abs(term));
  const std::uint64_t exponent = bits / leading_one;
  const std::uint64_t significand = bits % leading_one + (exponent == 0 ? 0 : leading_one);
  const std::uint64_t shift = exponent == 0 ? 0 : exponent - 1;

  Integer& integer = term < 0 ? negative_ : positive_;
  add_at(integer, shift / 64, significand << shift % 64);
  if (shift % 64 != 0) add_at(integer, shift / 64 + 1, significand >> (64 - shift % 64));
}

double LongSum::rounded() const {
  const bool is_negative = std::lexicographical_compare(positive_.rbegin(), positive_.rend(),
                                                        negative_.rbegin(), negative_.rend());
  return is_negative ? -nearest_double(difference(negative_, positive_))
                     : nearest_double(difference(positive_, negative_));
}

void PlainSum::add_to(Pair& pair, double term) const {
  if (options_.method == Sum::kahan) {
    const auto [s, c] = pair;
    const double y = term - c, t = s + y;
    pair = {t, (t - s) - y};
    return;
  }
  const auto [h, l] = pair;
  const double s = h + term, z = s - h;
  const double e = ((h - (s - z)) + (term - z)) + l;
  pair = {s + e, e - ((s + e) - s)};
}

void PlainSum::close_chunk() {
  if (!chunk_has_terms_) return;
  add_to(total_, chunk_.first);
  add_to(total_, options_.method == Sum::kahan ? -chunk_.second : chunk_.second);
  chunk_ = {};
  chunk_has_terms_ = false;
}

void PlainSum::add(std::uint64_t place, double term) {
  if (options_.method == Sum::exact) return exact_.add(term);
  if (place - chunk_start_ >= options_.chunk) {
    close_chunk();
    chunk_start_ = place - place % options_.chunk;
  }
  add_to(chunk_, term);
  chunk_has_terms_ = true;
}

double PlainSum::finish() {
  if (options_.method == Sum::exact) return exact_.rounded();
  close_chunk();
  const double sum = options_.method == Sum::kahan ? total_.first : total_.first + total_.second;
  return sum + 0.0;  // turns -0 into +0
}

// Each of the n - 1 additions, and the rounding of the true sum, errs by at most 2^-53 of the
// terms' magnitudes. Twice that leaves room for the errors of errors, and for rounding the bound
// itself.
double error_allowance(double term) {
  if (term == 0) return 0;
  return std::max(std::ldexp(std::abs(term), -fraction_bits),
                  std::numeric_limits<double>::denorm_min());
}

}  // namespace sluice::verify
