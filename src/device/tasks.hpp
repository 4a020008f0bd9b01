// Kernels that the crew at work shares. A member's tasks are fixed by their numbers: taking them
// from a counter would have all the ranks of a machine contend for one cache line.
#pragma once

#include <algorithm>
#include <cstddef>

#include "device/arrays.hpp"
#include "support/launch.hpp"

namespace sluice {

inline const Grain& grain() {
  if (forced_grain != nullptr) return *forced_grain;
  return device_is_host ? cpu_grain : gpu_grain;
}

/// The items of a task: `most`, or as few as `least` to give each member of the crew some tasks.
inline std::size_t task_length(std::size_t count, std::size_t least, std::size_t most) {
  constexpr std::size_t tasks_per_member = 8;
  const Crew& crew = Crew::at_work();
  if (crew.is_alone()) return most;
  return std::min(most, std::max(least, divide_up(count, tasks_per_member * crew.size())));
}

/// The indices below `count`, cut into a stretch of `length` for each task.
struct Cut {
  std::size_t tasks() const { return divide_up(count, length); }
  KOKKOS_FUNCTION std::size_t begin(std::size_t task) const { return task * length; }
  KOKKOS_FUNCTION std::size_t end(std::size_t task) const {
    return count - begin(task) < length ? count : begin(task) + length;
  }

  std::size_t count, length = task_length(count, 32, grain().items_per_task);
};

template <class Task>
struct EveryNth {
  KOKKOS_FUNCTION void operator()(std::size_t nth) const { task(first + nth * step); }
  Task task;
  std::size_t first, step;
};

/// Calls `task(0)` to `task(count - 1)`.
template <class Task>
void run_tasks(const char* label, std::size_t count, const Task& task) {
  if (count == 0) return;
  const Crew& crew = Crew::at_work();
  crew.meet();
  launch_tasks(label, (count + crew.size() - 1 - crew.rank()) / crew.size(),
               EveryNth<Task>{task, crew.rank(), crew.size()});
}

/// Replaces each number by the sum of those before it, and returns the sum of all.
template <class Number>
Number scan(const char* label, const DeviceArray<Number>& numbers) {
  const Crew& crew = Crew::at_work();
  if (crew.is_alone()) return launch_scan<Number>(label, numbers);

  crew.meet();
  const Range share = crew.share_of(numbers.size());
  const DeviceArray<Number> own = slice(numbers, share.begin, share.size());
  const Blocks sums = Blocks::of_sizes(crew.members(), launch_scan<Number>(label, own));
  const auto before = static_cast<Number>(sums.of(crew.members().rank()).begin);
  const Cut cut{own.size(), grain().items_per_task};
  launch_tasks(
      label, cut.tasks(), KOKKOS_LAMBDA(std::size_t task) {
        for (std::size_t i = cut.begin(task), end = cut.end(task); i < end; ++i) own(i) += before;
      });
  return static_cast<Number>(sums.total());
}

}  // namespace sluice
