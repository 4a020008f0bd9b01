#include "reduce/column_sums.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "harness/world.hpp"
#include "parallel/routing.hpp"

namespace sluice::test {
namespace {

/// Terms over 30 decades that cancel in pairs, so that all that is left is rounding.
std::vector<double> cancelling_terms(std::mt19937_64& random, std::size_t pairs) {
  std::vector<double> terms;
  for (std::size_t i = 0; i < pairs; ++i) {
    const double term = std::pow(10.0, static_cast<double>(random() % 30001) / 1000 - 15);
    terms.insert(terms.end(), {term, -term});
  }
  std::shuffle(terms.begin(), terms.end(), random);
  return terms;
}

TEST(ColumnSums, APlainSumOfTheseTermsChangesWithTheirOrder) {
  std::mt19937_64 random(1);
  const std::vector<double> terms = cancelling_terms(random, 300);
  EXPECT_NE(std::accumulate(terms.begin(), terms.end(), 0.0),
            std::accumulate(terms.rbegin(), terms.rend(), 0.0));
}

TEST(ColumnSums, DoNotDependOnWhereTheRowsAreCut) {
  std::mt19937_64 random(1);
  const std::vector<double> terms = cancelling_terms(random, 300);
  for (const std::size_t columns : {1, 3}) {
    for (const std::uint64_t chunk : {1UL, 7UL, 64UL, 4096UL, ~0UL}) {
      for (const Sum method : {Sum::kahan, Sum::double_double, Sum::exact}) {
        std::vector<std::size_t> cuts{0, terms.size()};
        for (int rank = 1; rank < world().size(); ++rank) {
          // Few places to cut, so that some ranks have no rows.
          cuts.push_back(random() % 6 * 39);
        }
        std::sort(cuts.begin(), cuts.end());
        const std::span own(terms.data() + cuts[world().rank()],
                            terms.data() + cuts[world().rank() + 1]);
        EXPECT_EQ(reduce::column_sums(world(), own, columns, {method, chunk}),
                  reduce::column_sums({}, terms, columns, {method, chunk}));
      }
    }
  }
}

TEST(ColumnSums, MoreChunksThanOnePacketHolds) {
  std::mt19937_64 random(2);
  const std::vector<double> terms = cancelling_terms(random, 2 * items_per_piece);
  const Range own = Blocks::even(terms.size(), world().size()).of(world().rank());
  reduce::State expected{};
  for (const double term : terms) reduce::add<Sum::kahan>(expected, reduce::State{term, 0});
  EXPECT_EQ(reduce::column_sums(world(), std::span(terms).subspan(own.begin, own.size()), 1,
                                {Sum::kahan, 1}),
            std::vector{expected.high});
}

}  // namespace
}  // namespace sluice::test
