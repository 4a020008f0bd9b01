// Loops that the host's threads share. Their bodies may allocate and throw, which a kernel's may
// not, but they must not call MPI.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "parallel/blocks.hpp"
#include "sluice/detail/buffer.hpp"

namespace sluice {

/// The threads that a loop started here would have: 1 inside a task, or if Kokkos is not running.
int host_threads();

/// Calls `task(0)` to `task(count - 1)`. A thread that is free takes the lowest task that is left.
/// If tasks throw, the lowest one's exception is rethrown, and higher tasks may never run.
void for_each_task(std::size_t count, const std::function<void(std::size_t)>& task);

/// The indices below `count`, cut into a few stretches for each thread, or into one if they are too
/// few to share. Two passes over the same Stretches can count in the first and fill in the second.
class Stretches {
 public:
  explicit Stretches(std::uint64_t count);

  std::size_t size() const { return size_; }
  Range operator[](std::size_t stretch) const { return {start(stretch), start(stretch + 1)}; }

 private:
  std::uint64_t start(std::uint64_t stretch) const {
    return count_ / size_ * stretch + std::min(stretch, count_ % size_);
  }

  std::uint64_t count_, size_;
};

/// Calls `visit`, as a task, for each of `Stretches(count)`.
void for_each_stretch(std::uint64_t count, const std::function<void(Range)>& visit);

/// Calls `visit(index)` for each index below `count`. It is for cheap items of equal cost.
template <class Visit>
void for_each_index(std::uint64_t count, Visit visit) {
  for_each_stretch(count, [&](Range stretch) {
    for (std::uint64_t index = stretch.begin; index < stretch.end; ++index) visit(index);
  });
}

}  // namespace sluice
