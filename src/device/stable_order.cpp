// A radix sort from the lowest digit up. Each task counts the digits of its stretch, one scan turns
// all the counts into places, and each task then moves its own keys.
#include "device/stable_order.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sluice {
namespace {

/// A table of few keys gets few digits, which would otherwise cost more than the keys.
constexpr int least_digit_bits = 4, most_digit_bits = 12;

/// A task's counts lie together, where no other task shares their cache lines. But they are summed
/// digit by digit.
void scan_by_digit(const DeviceArray<Index>& counts, Index digits, Index tasks) {
  const DeviceArray<Index> by_digit = tabulate<Index>(
      "sluice::sort::scan", counts.size(),
      KOKKOS_LAMBDA(Index i) { return counts(i % tasks * digits + i / tasks); });
  scan("sluice::sort::scan", by_digit);
  for_each(
      "sluice::sort::scan", counts.size(),
      KOKKOS_LAMBDA(Index i) { counts(i) = by_digit(i % digits * tasks + i / digits); });
}

/// An empty `from.order` stands for the keys' places.
Sorted deal(const Sorted& from, int shift, int bits) {
  const std::size_t count = from.keys.size(), digits = std::size_t{1} << bits;
  const std::size_t longest = std::max(digits, 32 * grain().items_per_task);
  const std::size_t members = Crew::at_work().size();
  const std::size_t turns = std::max<std::size_t>(1, divide_up(count, longest * members));
  const Cut cut{count, std::max(digits, divide_up(count, turns * members))};
  const DeviceArray<Index> places = filled<Index>("sluice::sort::places", digits * cut.tasks(), 0);
  run_tasks(
      "sluice::sort::count", cut.tasks(), KOKKOS_LAMBDA(std::size_t task) {
        Index* const counts = &places(task * digits);
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          ++counts[from.keys(i) >> shift & (digits - 1)];
        }
      });
  scan_by_digit(places, Index(digits), Index(cut.tasks()));

  Sorted to{allocate<Index>("sluice::sort::keys", count),
            allocate<Index>("sluice::sort::order", count)};
  run_tasks(
      "sluice::sort::move", cut.tasks(), KOKKOS_LAMBDA(std::size_t task) {
        Index* const next = &places(task * digits);
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          const Index place = next[from.keys(i) >> shift & (digits - 1)]++;
          to.keys(place) = from.keys(i);
          to.order(place) = from.order.size() == 0 ? Index(i) : from.order(i);
        }
      });
  return to;
}

}  // namespace

Sorted stable_order(DeviceArray<Index> keys, Index limit, DeviceArray<Index> items) {
  const int bits = std::max(1, static_cast<int>(std::bit_width(limit)));
  const int widest =
      std::clamp(static_cast<int>(std::bit_width(keys.size())), least_digit_bits, most_digit_bits);
  const int passes = (bits + widest - 1) / widest;
  const int digit_bits = (bits + passes - 1) / passes;
  Sorted sorted{std::exchange(keys, {}), std::exchange(items, {})};
  for (int shift = 0; shift < bits; shift += digit_bits) sorted = deal(sorted, shift, digit_bits);
  return sorted;
}

}  // namespace sluice
