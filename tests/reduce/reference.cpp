#include "reduce/reference.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include <mpfr.h>

namespace sluice::test {
namespace {

struct PlainSum {
  void add(double x) {
    if (method == Sum::kahan) {
      const double y = x - second, t = first + y;
      second = (t - first) - y;
      first = t;
    } else {
      const double s = first + x, z = s - first, e = ((first - (s - z)) + (x - z)) + second;
      first = s + e;
      second = e - (first - s);
    }
  }
  Sum method;
  double first = 0, second = 0;
};

double ordered_sum(const std::vector<std::optional<double>>& terms, const SumOptions& options) {
  std::map<std::size_t, PlainSum> chunks;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!terms[i]) continue;
    chunks.try_emplace(i / options.chunk, PlainSum{options.method}).first->second.add(*terms[i]);
  }
  const bool kahan = options.method == Sum::kahan;
  PlainSum total{options.method};
  for (const auto& [number, chunk] : chunks) {
    total.add(chunk.first);
    total.add(kahan ? -chunk.second : chunk.second);
  }
  return (kahan ? total.first : total.first + total.second) + 0.0;
}

double true_sum(const std::vector<std::optional<double>>& terms) {
  MPFR_DECL_INIT(sum, 2200);  // so wide that no addition rounds
  mpfr_set_zero(sum, 1);
  for (const std::optional<double>& term : terms) {
    if (term) mpfr_add_d(sum, sum, *term, MPFR_RNDN);
  }
  return mpfr_get_d(sum, MPFR_RNDN);
}

}  // namespace

double expected_sum(const std::vector<std::optional<double>>& terms, const SumOptions& options) {
  return options.method == Sum::exact ? true_sum(terms) : ordered_sum(terms, options);
}

double expected_sum(std::span<const double> terms, const SumOptions& options) {
  return expected_sum(std::vector<std::optional<double>>(terms.begin(), terms.end()), options);
}

std::vector<double> hard_terms(std::mt19937_64& random, std::size_t count, int lowest,
                               int highest) {
  const auto exponent_up_to = [&](int most) {
    return lowest + int(random() % (most - lowest + 1));
  };
  // In a long sum, the terms that do not cancel must not hide the rounding of the others.
  const int highest_left = exponent_up_to(count < 20 ? highest : std::max(lowest, highest - 120));
  std::vector<double> terms;
  while (terms.size() < count) {
    const std::array fractions{1.0, 1 + 0x1p-52, 2 - 0x1p-52, 1 + double(random() >> 12) * 0x1p-52};
    const double fraction = fractions[random() % fractions.size()];
    const bool cancels = count - terms.size() > 3;
    const double magnitude = std::ldexp(fraction, exponent_up_to(cancels ? highest : highest_left));
    terms.push_back(random() % 2 == 0 ? magnitude : -magnitude);
    if (cancels) terms.push_back(-terms.back());
  }
  std::shuffle(terms.begin(), terms.end(), random);
  return terms;
}

std::vector<double> factors_for(std::vector<double> terms) {
  for (double& term : terms) term = std::cos(std::log(std::abs(term)));
  return terms;
}

std::vector<std::uint64_t> bits_of(const std::vector<double>& values) {
  std::vector<std::uint64_t> bits;
  bits.reserve(values.size());
  for (const double value : values) bits.push_back(std::bit_cast<std::uint64_t>(value));
  return bits;
}

}  // namespace sluice::test
