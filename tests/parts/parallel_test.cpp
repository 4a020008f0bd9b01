#include <numeric>
#include <utility>

#include <gmock/gmock.h>

#include "harness/world.hpp"
#include "parallel/routing.hpp"
#include "sluice/error.hpp"
#include "support/checked.hpp"

namespace sluice::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Collectives, LongMessagesGoInPieces) {
  const std::size_t usual = std::exchange(max_message_bytes, 20);  // not a multiple of an item
  std::vector<std::uint64_t> own(100);
  std::iota(own.begin(), own.end(), 100 * world().rank());
  std::vector<std::uint64_t> expected(100 * world().size());
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(all_gather<std::uint64_t>(world(), own).items, expected);

  std::vector<std::uint64_t> ones(33, 1);
  sum_over(world(), ones);
  EXPECT_THAT(ones, testing::Each(world().size()));
  max_message_bytes = usual;
}

TEST(Collectives, RepliesComeInTheOrderOfTheQuestions) {
  const std::vector<int> questions{9, 2, 7, 7, 0, 4, world().rank()};
  const auto owner = [](int question) { return question % world().size(); };
  const std::vector<int> replies =
      ask<int>(world(), questions, owner, [](int asked) { return 10 * asked + world().rank(); });
  for (std::size_t i = 0; i < questions.size(); ++i) {
    EXPECT_EQ(replies[i], 10 * questions[i] + owner(questions[i]));
  }
}

TEST(Agreement, AnErrorReachesRanksThatWaitInACollective) {
  const auto work = [] {
    if (world().rank() == world().size() - 1) throw Error(Fault::bad_input, "last", "Do this.");
    sum_over(world(), 1);
  };
  EXPECT_THAT([&] { world().together([&] { world().together(work); }); },
              ThrowsMessage<Error>("last\nFix: Do this."));
  EXPECT_EQ(sum_over(world(), 1), world().size());
}

TEST(Agreement, AnErrorInAPartOfTheRanksReachesTheOthers) {
  const Communicator part = split(world(), world().rank() % 2);
  const auto work = [&] {
    part.together([&] {
      if (world().rank() == world().size() / 2) throw std::bad_alloc();
      sum_over(part, 1);
    });
    sum_over(world(), 1);
  };
  EXPECT_THAT([&] { world().together(work); }, ThrowsMessage<Error>(HasSubstr("out of memory")));
}

TEST(Checked, SizesAreRefusedJustPastTheirLimits) {
  EXPECT_EQ(checked_index(no_index - 1, "rows"), no_index - 1);
  EXPECT_THROW(checked_index(no_index, "rows"), Error);
  constexpr std::uint64_t half = std::uint64_t{1} << 32;
  EXPECT_EQ(checked_product(half, half - 1), 0 - half);
  EXPECT_THROW(checked_product(half, half), Error);
}

}  // namespace
}  // namespace sluice::test
