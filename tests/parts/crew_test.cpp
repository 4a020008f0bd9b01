// Ranks that share memory. The tests' ranks are all on one machine.
#include "parallel/crew.hpp"

#include <numeric>

#include <gmock/gmock.h>

#include "harness/world.hpp"
#include "parallel/agreement.hpp"
#include "parallel/collectives.hpp"
#include "parallel/host_array.hpp"
#include "sluice/error.hpp"

namespace sluice::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Crew everyone() {
  return together(world(), [] { return Crew(world()); });
}

TEST(Crew, EachMemberSeesWhatTheOthersWrote) {
  const Crew crew = everyone();
  crew.together([&] {
    // The second array takes the place of the first, whose pages have been handed back.
    for (const std::uint64_t count : {1'000'003, 2'000'003}) {
      auto squares = HostArray<std::uint64_t>::allocate(count);
      const Range own = crew.share_of(count);
      crew.meet();
      for (std::uint64_t i = own.begin; i < own.end; ++i) squares[i] = i * i;
      crew.meet();
      std::uint64_t right = 0;
      for (std::uint64_t i = 0; i < count; ++i) right += squares[i] == i * i ? 1 : 0;
      EXPECT_EQ(right, count);
      squares = {};
      crew.return_freed_memory();
    }
  });
}

TEST(Crew, JoinsPartsInTheOrderOfItsMembers) {
  const Crew crew = everyone();
  Buffer<std::size_t> own(crew.rank()), expected(crew.size() * (crew.size() - 1) / 2);
  std::iota(own.begin(), own.end(), crew.rank() * (crew.rank() - 1) / 2);
  std::iota(expected.begin(), expected.end(), 0);
  HostArray<std::size_t> joined;
  crew.together([&] { joined = HostArray<std::size_t>::join(own); });
  EXPECT_TRUE(std::ranges::equal(joined, expected));
}

TEST(Crew, IsAtWorkOnlyWithinItsScope) {
  const Crew crew = everyone();
  std::uint64_t leaders = 0;
  crew.together([&] {
    EXPECT_EQ(Crew::at_work().size(), world().size());
    crew.lead([&] { leaders += Crew::at_work().size(); });
    EXPECT_EQ(crew.from_leader(7 + crew.rank()), 7);
  });
  EXPECT_TRUE(Crew::at_work().is_alone());
  EXPECT_EQ(sum_over(world(), leaders), 1);
}

TEST(Crew, AnErrorOfOneMemberReachesAllAndLeavesItFitForWork) {
  const Crew crew = everyone();
  const auto work = [&] {
    const auto kept = HostArray<int>::allocate(10);
    crew.lead([] { throw Error(Fault::bad_input, "the leader's", "Do this."); });
    const auto only_the_others = HostArray<int>::allocate(1000);
    crew.meet();
  };
  EXPECT_THAT([&] { crew.together(work); }, ThrowsMessage<Error>("the leader's\nFix: Do this."));
  crew.together(
      [&] { EXPECT_EQ(HostArray<int>::join(Buffer<int>(2, 5)).size(), 2 * crew.size()); });
}

TEST(Crew, RefusesToGoOnIfItsMembersAllocateDifferently) {
  const Crew crew = everyone();
  if (crew.is_alone()) GTEST_SKIP() << "It needs several ranks.";
  const auto work = [&] { const auto uneven = HostArray<int>::allocate(1000 * crew.rank()); };
  EXPECT_THAT([&] { crew.together(work); }, ThrowsMessage<Error>(HasSubstr("come apart")));
}

}  // namespace
}  // namespace sluice::test
