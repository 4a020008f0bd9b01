#include "device/levels.hpp"

#include "passes/on_device.hpp"

namespace sluice::test {
namespace {

struct Calls {
  DeviceArray<Index> counts, turns;  ///< by row: how often it was called, and after how many others
};

Calls record_calls(const Levels& levels, Levels::Direction direction, Index rows) {
  Calls calls{filled<Index>("test::counts", rows, 0), filled<Index>("test::turns", rows, 0)};
  const DeviceArray<Index> next_turn = filled<Index>("test::next_turn", 1, 0);
  levels.for_each_row(
      "test::rows", direction, KOKKOS_LAMBDA(Index row) {
        atomic::add(calls.counts(row), 1);
        calls.turns(row) = atomic::add(next_turn(0), 1);
      });
  return calls;
}

void expect_level_by_level(const std::vector<Index>& starts, Levels::Direction direction) {
  const Index rows = starts.back();
  const Calls calls = record_calls(Levels(to_device(starts)), direction, rows);
  EXPECT_EQ(to_host(calls.counts), std::vector<Index>(rows, 1));
  const std::vector<Index> turns = to_host(calls.turns);
  for (std::size_t level = 0; level + 1 < starts.size(); ++level) {
    for (Index row = starts[level]; row < starts[level + 1]; ++row) {
      const Index turn =
          direction == Levels::Direction::forward ? turns[row] : rows - 1 - turns[row];
      ASSERT_GE(turn, starts[level]);
      ASSERT_LT(turn, starts[level + 1]);
    }
  }
}

TEST(Levels, CallEachRowOnceAndLevelByLevel) {
  std::mt19937_64 random(1);
  // Levels that are empty, narrow, wide for a GPU, and wide for a CPU too.
  const std::vector<Index> widths{0, 1, 1, 2, 7, 600, 1500, 9000};
  for (int levels = 0; levels < 25; ++levels) {
    SCOPED_TRACE(levels);
    std::vector<Index> starts{0};
    for (int level = 0; level < levels; ++level) {
      starts.push_back(starts.back() + widths[random() % widths.size()]);
    }
    in_each_grain_and_crew([&] {
      expect_level_by_level(starts, Levels::Direction::forward);
      expect_level_by_level(starts, Levels::Direction::backward);
    });
  }
}

}  // namespace
}  // namespace sluice::test
