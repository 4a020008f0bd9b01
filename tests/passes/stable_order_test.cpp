#include "device/stable_order.hpp"

#include <algorithm>
#include <numeric>

#include "passes/on_device.hpp"

namespace sluice::test {
namespace {

TEST(StableOrder, EqualsAStableSort) {
  std::mt19937_64 random(1);
  // The limits lie on both sides of each number of passes, and the last count is several tasks.
  for (const Index limit : {1U, 2U, 2047U, 2048U, 2049U, (1U << 22) - 1, 1U << 22, no_index}) {
    for (const Index count : {0, 1, 100, 140'000}) {
      SCOPED_TRACE(testing::Message() << count << " keys below " << limit);
      std::vector<Index> keys(count), order(count);
      for (Index& key : keys) key = random() % 8 == 0 ? limit - 1 : Index(random() % limit);
      std::iota(order.begin(), order.end(), 0);
      std::stable_sort(order.begin(), order.end(),
                       [&](Index a, Index b) { return keys[a] < keys[b]; });
      std::vector<Index> ascending(count);
      for (Index i = 0; i < count; ++i) ascending[i] = keys[order[i]];

      in_each_grain_and_crew([&] {
        const Sorted found = stable_order(to_device(keys), limit);
        EXPECT_EQ(to_host(found.order), order);
        EXPECT_EQ(to_host(found.keys), ascending);
      });
    }
  }
}

}  // namespace
}  // namespace sluice::test
