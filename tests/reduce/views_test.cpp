// Views give the bits of spans, which spans_test.cpp holds to the manual.
#include <cmath>

#include <gtest/gtest.h>

#include "reduce/reference.hpp"
#include "reduce/share.hpp"
#include "reduce/view_sums.hpp"

namespace sluice::test {
namespace {

class Views : public testing::Test {
 protected:
  static void SetUpTestSuite() { start_views(); }
  static void TearDownTestSuite() { stop_views(); }

  void expect_bits_of_spans(const std::vector<double>& x, const std::vector<double>& y,
                            const reduce::Options& options) {
    const double sum = reduce::sum({}, x, options);
    const auto [xy, yy] = reduce::dot2({}, x, y, y, y, options);
    const Share share(random_, x.size());
    EXPECT_EQ(bits_of(reduce_views(world(), share.of(x), share.of(y), options)),
              bits_of({sum, xy, xy, yy, xy, yy}));
    EXPECT_EQ(bits_of(reduce_like_a_gpu(world(), share.of(x), share.of(y), options)),
              bits_of({sum, xy}));
  }

  std::mt19937_64 random_{1};
};

TEST_F(Views, GiveTheBitsOfSpans) {
  for (const std::size_t length : {0, 1, 777, 100'003}) {
    const std::vector<double> x = hard_terms(random_, length, -100, 100);
    const std::vector<double> y = factors_for(x);
    for (const Sum method : {Sum::kahan, Sum::double_double, Sum::exact}) {
      for (const std::uint64_t chunk : {43UL, ~0UL}) expect_bits_of_spans(x, y, {method, chunk});
    }
  }
}

TEST_F(Views, ProductsAreNotFused) {
  // The second product rounds to 1; fused with the sum so far, it would leave -2^-60.
  for (const Sum method : {Sum::kahan, Sum::double_double, Sum::exact}) {
    expect_bits_of_spans({-1, 1 + 0x1p-30}, {1, 1 - 0x1p-30}, {method});
  }
}

TEST_F(Views, FastSumsOfSmallIntegers) { expect_bits_of_spans({1, 2, 3}, {4, -5, 6}, {Sum::fast}); }

TEST_F(Views, ExtremeTerms) {
  expect_bits_of_spans({1, HUGE_VAL, 3}, {4, 5, 6}, {Sum::exact});
  expect_bits_of_spans(hard_terms(random_, 3000, -1074, 1023), std::vector(3000, 0.5),
                       {Sum::exact});
}

}  // namespace
}  // namespace sluice::test
