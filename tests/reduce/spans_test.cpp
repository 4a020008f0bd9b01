// The sums over spans. This program does not link Kokkos.
#include <cfenv>
#include <cmath>
#include <limits>
#include <set>

#include <gmock/gmock.h>

#include "reduce/reference.hpp"
#include "reduce/share.hpp"
#include "sluice/reduce.hpp"

namespace sluice::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::array reproducible{Sum::kahan, Sum::double_double, Sum::exact};
constexpr std::array chunks{1UL, 7UL, 43UL, 2051UL, 4096UL, ~0UL};

std::vector<double> products_of(std::vector<double> x, const std::vector<double>& y) {
  std::transform(x.begin(), x.end(), y.begin(), x.begin(), std::multiplies());
  return x;
}

TEST(Reduce, EveryRankGetsTheDocumentedBitsForAnySplit) {
  std::mt19937_64 random(1);
  for (const std::size_t length : {0, 1, 37, 1000, 100'003}) {
    const std::vector<double> x = hard_terms(random, length, -100, 100);
    const std::vector<double> y = factors_for(x);
    for (const std::uint64_t chunk : chunks) {
      for (const Sum method : reproducible) {
        const Share share(random, length);
        const reduce::Options options{method, chunk, 1, 1 + int((random() + world().rank()) % 3)};
        EXPECT_EQ(bits_of({reduce::sum(world(), share.of(x), options),
                           reduce::dot(world(), share.of(x), share.of(y), options)}),
                  bits_of({expected_sum(x, {method, chunk}),
                           expected_sum(products_of(x, y), {method, chunk})}))
            << length << " elements in chunks of " << chunk;
      }
    }
  }
}

// Without this, equal bits would prove nothing about the order.
TEST(Reduce, HardTermsMakeTheChunkMatter) {
  std::mt19937_64 random(1);
  const std::vector<double> x = hard_terms(random, 100'003, -100, 100);
  for (const Sum method : {Sum::kahan, Sum::double_double}) {
    std::set<double> sums, dots;
    for (const std::uint64_t chunk : chunks) {
      sums.insert(reduce::sum({}, x, {method, chunk}));
      dots.insert(reduce::dot({}, x, factors_for(x), {method, chunk}));
    }
    EXPECT_GT(std::min(sums.size(), dots.size()), 2);
  }
}

TEST(Reduce, ManyDotsAreSingleDotsAtAnyPacketWidth) {
  std::mt19937_64 random(2);
  const Share share(random, 500);
  std::vector<std::vector<double>> vectors(8);
  for (auto& vector : vectors) vector = hard_terms(random, 500, -60, 60);
  for (const Sum method : reproducible) {
    std::vector<std::pair<reduce::Span, reduce::Span>> pairs;
    std::vector<double> expected;
    for (const auto& vector : vectors) {
      pairs.emplace_back(share.of(vectors[0]), share.of(vector));
      expected.push_back(expected_sum(products_of(vectors[0], vector), {method, 90}));
    }
    for (const std::size_t width : {1UL, 3UL, 8UL, ~0UL}) {
      EXPECT_EQ(reduce::dots(world(), pairs, {method, 90, width}), expected);
    }
    const auto [x, y] = pairs[1];
    EXPECT_THAT(reduce::dot2(world(), x, y, x, x, {method, 90}),
                testing::ElementsAre(expected[1], expected[0]));
    EXPECT_THAT(reduce::dots(world(), {}, {method}), testing::IsEmpty());
  }
}

TEST(Reduce, FastIsExactOnSmallIntegers) {
  std::mt19937_64 random(3);
  std::vector<double> x(200'001);
  for (double& element : x) element = double(random() % 2001) - 1000;
  const reduce::Span own = Share(random, x.size()).of(x);
  const reduce::Options fast{.method = Sum::fast, .threads = 2};
  EXPECT_EQ(reduce::sum(world(), own, fast), expected_sum(x, {Sum::exact}));
  EXPECT_EQ(reduce::dot(world(), own, own, fast), expected_sum(products_of(x, x), {Sum::exact}));
}

TEST(Reduce, ATermThatIsNotFiniteGivesTheOneNaN) {
  std::mt19937_64 random(4);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const Sum method : reproducible) {
    for (const double bad : {HUGE_VAL, -HUGE_VAL, -nan}) {
      // 4096 infinities fill a 64-bit bin to just zero.
      for (const auto& [good, count] : {std::pair{4, 1}, {9000, 1}, {0, 4 * 4096}}) {
        std::vector x(good + count, 1.0);
        std::fill(x.begin() + good / 2, x.begin() + good / 2 + count, bad);
        const double sum = reduce::sum(world(), Share(random, x.size()).of(x), {method});
        EXPECT_EQ(bits_of({sum}), bits_of({nan}));
      }
    }
  }
}

TEST(Reduce, TheCallersRoundingModeIsIgnoredAndKept) {
  std::mt19937_64 random(5);
  const std::vector<double> x = hard_terms(random, 70'000, -30, 30);
  for (const Sum method : reproducible) {
    const double expected = expected_sum(products_of(x, x), {method});
    std::fesetround(FE_UPWARD);
    const double dot = reduce::dot({}, x, x, {.method = method, .threads = 2});
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(dot, expected);
  }
}

TEST(Reduce, OneRanksMistakeIsRefusedOnAll) {
  const std::vector<double> x(4, 1.0);
  const bool errs = world().rank() == world().size() - 1;
  const auto expect_refusal = [&](std::size_t length, reduce::Options options, const char* words) {
    const reduce::Span y(x.data(), errs ? length : x.size());
    EXPECT_THAT([&] { reduce::dot(world(), x, y, errs ? options : reduce::Options()); },
                ThrowsMessage<Error>(HasSubstr(words)));
  };
  expect_refusal(3, {}, "vectors of 4 and of 3 elements");
  expect_refusal(4, {.chunk = 0}, "chunk 0");
  expect_refusal(4, {.packet_width = 0}, "packet width 0");
  expect_refusal(4, {.threads = -1}, "-1 threads");
  if (world().size() > 1) {
    expect_refusal(4, {.chunk = 5}, "disagree");
    expect_refusal(4, {.method = Sum::exact}, "disagree");
  }
  EXPECT_EQ(reduce::sum(world(), x), 4 * world().size());
}

}  // namespace
}  // namespace sluice::test
