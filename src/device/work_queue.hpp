// Work that makes more work. A thread follows up its own items from a small private list, so a long
// chain needs no new launch and threads seldom share a counter. What overflows that list goes to a
// shared queue, from which all the threads start in the next launch.
#pragma once

#include <algorithm>
#include <utility>

#include "device/loops.hpp"
#include "support/atomics.hpp"

namespace sluice {

struct SharedQueue {
  DeviceArray<Index> items, length;
  Index kept;  ///< the most items in a private list
};

/// One thread's items, first in, first out.
class WorkList {
 public:
  KOKKOS_FUNCTION explicit WorkList(const SharedQueue& shared) : shared_(shared) {}
  KOKKOS_FUNCTION ~WorkList() { hand_over(waiting()); }

  KOKKOS_FUNCTION Index waiting() const { return tail_ - head_; }
  KOKKOS_FUNCTION Index take() { return own_[head_++ % capacity]; }
  KOKKOS_FUNCTION void add(Index item) {
    if (waiting() == shared_.kept) hand_over(shared_.kept / 2);
    own_[tail_++ % capacity] = item;
  }

 private:
  static constexpr Index capacity = (device_is_host ? cpu_grain : gpu_grain).kept_items;

  KOKKOS_FUNCTION void hand_over(Index count) {
    if (count == 0) return;
    const Index first = atomic::add(shared_.length(0), count);
    for (Index i = 0; i < count; ++i) shared_.items(first + i) = take();
  }

  const SharedQueue& shared_;
  Index own_[capacity];
  Index head_ = 0, tail_ = 0;
};

/// A Follow is called as `step(item, list)`. It may add items to the list, and returns false to
/// leave the rest of them for a later launch.
class WorkQueue {
 public:
  /// Items that a CPU's thread starts together, so that what they have in common travels together.
  static constexpr Index batch = 64;

  static double bytes(double capacity) { return 2 * sizeof(Index) * capacity; }

  WorkQueue() = default;
  /// No more than `capacity` items ever wait at once.
  WorkQueue(const char* label, std::size_t capacity)
      : running_(allocate<Index>(label, capacity)),
        next_{allocate<Index>(label, capacity), filled<Index>(label, 1, 0),
              Index(grain().kept_items)} {}

  /// Calls `begin(i, list)` for each i below `cut.count`, and follows up the items that it adds.
  template <class Begin, class Follow>
  void start(const char* label, Cut cut, const Begin& begin, const Follow& step) const {
    // A crew's members wait for each other after a launch, so none may follow its items for long.
    constexpr std::size_t steps_per_item = 2, spare_steps = 256;
    const std::size_t steps =
        Crew::at_work().is_alone() ? ~std::size_t{0} : steps_per_item * cut.length + spare_steps;
    run_tasks(label, cut.tasks(), Task<Begin, Follow>{next_, cut, steps, begin, step});
  }

  /// The items that earlier launches left, which may be put in any order.
  DeviceArray<Index> waiting() const { return slice(next_.items, 0, read_item(next_.length, 0)); }

  /// Follows up the items that earlier launches left; false if there were none.
  template <class Follow>
  bool resume(const char* label, const Follow& step) {
    const Index count = read_item(next_.length, 0);
    if (count == 0) return false;
    fill<Index>(label, next_.length, 0);
    std::swap(running_, next_.items);
    start(label, {count, std::min<std::size_t>(batch, grain().items_per_task)}, Requeue{running_},
          step);
    return true;
  }

  struct Requeue {
    KOKKOS_FUNCTION void operator()(Index i, WorkList& list) const { list.add(items(i)); }
    DeviceArray<Index> items;
  };

  template <class Begin, class Follow>
  struct Task {
    KOKKOS_FUNCTION void operator()(std::size_t task) const {
      WorkList list(shared);
      std::size_t left = steps;
      for (std::size_t i = cut.begin(task), end = cut.end(task); i < end;) {
        begin(Index(i++), list);
        if (i % batch != 0 && i < end) continue;
        while (left > 0 && list.waiting() > 0) left = step(list.take(), list) ? left - 1 : 0;
      }
    }

    SharedQueue shared;
    Cut cut;
    std::size_t steps;
    Begin begin;
    Follow step;
  };

 private:
  DeviceArray<Index> running_;
  SharedQueue next_{};
};

}  // namespace sluice
