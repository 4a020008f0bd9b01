// The books of a crew's memory, against a plain list of the blocks that are taken.
#include "parallel/shared_heap.hpp"

#include <algorithm>
#include <new>
#include <random>
#include <set>

#include <gtest/gtest.h>

namespace sluice::test {
namespace {

constexpr std::size_t page = 1024, all = 4096 * page;

std::set<std::size_t> pages_of(const std::vector<Range>& blocks) {
  std::set<std::size_t> pages;
  for (const Range block : blocks) {
    for (std::size_t number = block.begin / page; number * page < block.end; ++number) {
      pages.insert(number);
    }
  }
  return pages;
}

TEST(SharedHeap, BlocksNeverOverlapAndOnlyIdlePagesAreDiscarded) {
  std::mt19937_64 random(1);
  SharedHeap heap(all, page);
  std::vector<Range> taken;
  std::set<std::size_t> with_memory;
  for (int step = 0; step < 3000; ++step) {
    if (taken.size() > random() % 60) {
      std::swap(taken[random() % taken.size()], taken.back());
      heap.free(taken.back());
      taken.pop_back();
    } else {
      const std::size_t bytes = random() % (std::size_t{1} << random() % 15);
      const Range block = heap.take(bytes);
      ASSERT_GE(block.size(), std::max<std::size_t>(1, bytes));
      for (const Range other : taken) ASSERT_EQ(block.overlap(other).size(), 0);
      taken.push_back(block);
      for (const std::size_t fresh : heap.commit(block)) {
        ASSERT_TRUE(with_memory.insert(fresh).second);
      }
    }
    for (const std::size_t idle : heap.discard(random() % 3)) ASSERT_EQ(with_memory.erase(idle), 1);
    ASSERT_TRUE(std::ranges::includes(with_memory, pages_of(taken)));
  }
  for (const std::size_t idle : heap.discard(all)) with_memory.erase(idle);
  EXPECT_EQ(with_memory, pages_of(taken));

  for (const Range block : taken) heap.free(block);
  EXPECT_EQ(heap.take(all).size(), all);
  EXPECT_THROW(heap.take(1), std::bad_alloc);
}

}  // namespace
}  // namespace sluice::test
