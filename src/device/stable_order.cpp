// A radix sort from the lowest digit up. Each task counts the digits of its stretch, one scan turns
// all the counts into places, and each task then moves its own keys.
#include "device/stable_order.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/loops.hpp"

namespace sluice {
namespace {

constexpr int most_digit_bits = 11;

/// `from.order` is empty in the first pass.
Sorted deal(const Sorted& from, int shift, int bits) {
  const std::size_t count = from.keys.size(), digits = std::size_t{1} << bits;
  const Cut cut{count, std::max(digits, 16 * grain().items_per_task)};
  const std::size_t tasks = cut.tasks();
  const DeviceArray<Index> places = filled<Index>("sluice::sort::places", digits * tasks, 0);
  launch_tasks(
      "sluice::sort::count", tasks, KOKKOS_LAMBDA(std::size_t task) {
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          ++places((from.keys(i) >> shift & (digits - 1)) * tasks + task);
        }
      });
  launch_scan("sluice::sort::scan", places);

  Sorted to{allocate<Index>("sluice::sort::keys", count),
            allocate<Index>("sluice::sort::order", count)};
  launch_tasks(
      "sluice::sort::move", tasks, KOKKOS_LAMBDA(std::size_t task) {
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) {
          const Index place = places((from.keys(i) >> shift & (digits - 1)) * tasks + task)++;
          to.keys(place) = from.keys(i);
          to.order(place) = from.order.size() == 0 ? Index(i) : from.order(i);
        }
      });
  return to;
}

}  // namespace

Sorted stable_order(DeviceArray<Index> keys, Index limit) {
  const int bits = std::max(1, static_cast<int>(std::bit_width(limit)));
  const int passes = (bits + most_digit_bits - 1) / most_digit_bits;
  const int digit_bits = (bits + passes - 1) / passes;
  Sorted sorted{std::exchange(keys, {}), {}};
  for (int shift = 0; shift < bits; shift += digit_bits) sorted = deal(sorted, shift, digit_bits);
  return sorted;
}

}  // namespace sluice
