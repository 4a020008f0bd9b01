// Sum::exact against MPFR and against cases worked out from the format.
#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include "reduce/reference.hpp"
#include "reduce/share.hpp"
#include "reduce/slices.hpp"
#include "sluice/reduce.hpp"

namespace sluice::test {
namespace {

constexpr double largest = std::numeric_limits<double>::max();
constexpr double tiniest = std::numeric_limits<double>::denorm_min();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// As the solver sums weights.
double sum_in_slices(std::span<const double> terms) {
  const reduce::Terms column{{terms.data(), terms.size()}};
  const std::vector<reduce::Slice> slices = reduce::slice_columns({}, {&column, 1});
  std::vector<reduce::Limbs> sums(slices.size());
  for (const double term : terms) {
    const auto scaled = reduce::Scaled::of_bits(reduce::bits_of(term));
    for (std::size_t i = 0; i < slices.size(); ++i) {
      if (slices[i].overlaps(scaled)) sums[i] += slices[i].digits_of(scaled);
    }
  }
  return reduce::round_slices(slices, sums, 1)[0];
}

void expect_sum(const std::vector<double>& terms, double expected) {
  static std::mt19937_64 random(1);
  const Share share(random, terms.size());
  const double shared = reduce::sum(world(), share.of(terms), {.method = Sum::exact, .threads = 3});
  EXPECT_EQ(bits_of({shared, sum_in_slices(terms)}), bits_of({expected, expected}))
      << shared << " for " << expected;
}

TEST(ExactSum, AtTheEdgesOfRounding) {
  const std::vector<std::pair<std::vector<double>, double>> cases{
      {{1e40, 1e20, 1, -1e40, -1e20}, 1},
      {{1, 0x1p-53}, 1},  // ties go to even
      {{1 + 0x1p-52, 0x1p-53}, 1 + 0x1p-51},
      {{1, 0x1p-53, tiniest}, 1 + 0x1p-52},  // but the last bit of all breaks them
      {{1 + 0x1p-52, 0x1p-53, -tiniest}, 1 + 0x1p-52},
      {{1, -0x1p-54, -tiniest}, 1 - 0x1p-53},
      {{0x1p-1022, -tiniest}, 0x1p-1022 - tiniest},
      {{largest, largest, tiniest, -largest, -largest}, tiniest},
      {{largest, 0x1p970, -tiniest}, largest},
      {{largest, 0x1p970}, infinity}};
  for (auto [terms, expected] : cases) {
    expect_sum(terms, expected);
    for (double& term : terms) term = -term;
    expect_sum(terms, -expected);
  }
}

TEST(ExactSum, ZeroIsPositive) {
  expect_sum({}, 0.0);
  expect_sum({-0.0, -0.0}, 0.0);
  expect_sum({-tiniest, largest, tiniest, -largest}, 0.0);
}

TEST(ExactSum, ManyEqualTermsCarry) {
  for (const double term : {2 - 0x1p-52, -largest * 0x1p-17, 0x1p-1022 - tiniest, -0.0}) {
    expect_sum(std::vector((1 << 17) - 1, term), term * ((1 << 17) - 1) + 0.0);
  }
  std::vector terms(100'001, largest);
  std::fill_n(terms.begin(), 50'000, -largest);
  expect_sum(terms, largest);
}

TEST(ExactSum, AgreesWithMpfr) {
  std::mt19937_64 random(2);
  for (int i = 0; i < (world().size() == 1 ? 20'000 : 200); ++i) {
    const int spread = std::array{0, 54, 200, 2097}[i % 4];
    const int lowest = std::clamp(int(random() % 2400) - 1300, -1074, 1023 - spread);
    const std::size_t count = i % 199 == 0 ? random() % 20'000 : random() % 12;
    const std::vector<double> terms = hard_terms(random, count, lowest, lowest + spread);
    expect_sum(terms, expected_sum(terms, {Sum::exact}));
  }
}

}  // namespace
}  // namespace sluice::test
