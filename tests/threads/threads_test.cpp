#include "threads/threads.hpp"

#include <atomic>
#include <latch>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>

#include <gmock/gmock.h>

#include "threads/background.hpp"
#include "threads/radix_sort.hpp"
#include "threads/scan.hpp"

namespace sluice::test {
namespace {

TEST(Tasks, RunOnAllThreadsAtOnce) {
  std::latch meeting(host_threads());
  for_each_task(host_threads(), [&](std::size_t) { meeting.arrive_and_wait(); });
}

TEST(Tasks, RunOnceEachWhenNested) {
  std::vector<std::atomic<int>> runs(7 * 5);
  for_each_task(7, [&](std::size_t outer) {
    EXPECT_EQ(host_threads(), 1);
    for_each_task(5, [&](std::size_t inner) { ++runs[outer * 5 + inner]; });
  });
  for (const auto& count : runs) EXPECT_EQ(count, 1);
}

TEST(Tasks, RunFromAnotherThread) {
  std::atomic<int> runs = 0;
  std::thread([&] { for_each_task(9, [&](std::size_t) { ++runs; }); }).join();
  EXPECT_EQ(runs, 9);
}

TEST(Tasks, RethrowTheLowestFailure) {
  const auto fail = [](std::size_t task) {
    if (task == 4) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    if (task >= 4) throw std::runtime_error(std::to_string(task));
  };
  EXPECT_THAT([&] { for_each_task(50, fail); },
              testing::ThrowsMessage<std::runtime_error>(testing::StrEq("4")));
}

TEST(Stretches, CoverEachIndexOnce) {
  for (const std::size_t count : {0, 1, 8191, 8192, 300007}) {
    std::vector<int> visits(count);
    for_each_stretch(count, [&](Range stretch) {
      for (auto i = stretch.begin; i < stretch.end; ++i) ++visits[i];
    });
    EXPECT_EQ(visits, std::vector<int>(count, 1));
  }
}

TEST(Scans, EqualPlainLoops) {
  std::mt19937_64 random(2);
  for (const std::size_t count : {0, 1, 100003}) {
    std::vector<std::uint64_t> sizes(count);
    Buffer<std::uint64_t> starts{0};
    for (std::uint64_t& size : sizes) starts.push_back(starts.back() + (size = random() % 3));
    EXPECT_TRUE(starts_of(count, [&](std::uint64_t i) { return sizes[i]; }) == starts);
    for (const std::uint64_t first : {std::size_t{0}, count / 2, count}) {
      EXPECT_EQ(find_first(count, [&](std::uint64_t i) { return i >= first; }), first);
    }
  }
}

TEST(Background, UsesAnotherThreadOnlyIfThereAreSeveral) {
  const auto id = in_background([] { return std::this_thread::get_id(); }).get();
  EXPECT_EQ(id == std::this_thread::get_id(), host_threads() == 1);
}

using Numbered = std::pair<std::uint64_t, std::size_t>;

TEST(ThreadedRadixSort, EqualsAStableSort) {
  std::mt19937_64 random(3);
  for (const std::size_t count : {0, 1, 31, 1001, 300007}) {
    for (const std::uint64_t mask : {0x0UL, 0xfUL, 0xff00000000000300UL, ~0UL}) {
      for (const bool is_skewed : {false, true}) {
        Buffer<Numbered> items(count);
        for (std::size_t i = 0; i < count; ++i) {
          const std::uint64_t key = random() & mask;
          items[i] = {is_skewed ? key >> random() % 64 : key, i};
        }
        auto expected = items;
        std::sort(expected.begin(), expected.end());
        radix_sort(items, [](const Numbered& item) { return item.first; });
        EXPECT_TRUE(items == expected) << count << " items, mask " << mask;
      }
    }
  }
}

TEST(BreakTies, SortsRunsThatCrossStretches) {
  std::mt19937_64 random(4);
  for (const std::size_t run : {1, 7, 30011, 100003}) {
    std::vector<Numbered> items(100003);
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = {i / run, random()};
    auto expected = items;
    std::sort(expected.begin(), expected.end());
    break_ties(
        items, [](const Numbered& a, const Numbered& b) { return a.first == b.first; },
        std::less());
    EXPECT_TRUE(items == expected) << "runs of " << run;
  }
}

}  // namespace
}  // namespace sluice::test
