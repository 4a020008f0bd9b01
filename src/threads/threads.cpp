#include "threads/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "threads/pool.hpp"

namespace sluice {
namespace {

/// A shorter stretch of cheap items takes less time than waking a thread.
constexpr std::uint64_t shortest_stretch = 4096;
/// With several, a thread that is held up leaves its share to the others.
constexpr std::uint64_t stretches_per_thread = 8;

thread_local bool is_in_task = false;

std::uint64_t count_stretches(std::uint64_t count) {
  const std::uint64_t threads = host_threads();
  if (threads == 1) return 1;
  return std::clamp<std::uint64_t>(count / shortest_stretch, 1, threads * stretches_per_thread);
}

}  // namespace

int host_threads() { return is_in_task ? 1 : pool_size(); }

void for_each_task(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count <= 1 || host_threads() == 1) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }

  std::atomic<std::size_t> next = 0;
  std::mutex failing;
  std::size_t lowest_failed = count;
  std::exception_ptr failure;
  run_on_pool([&] {
    is_in_task = true;
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        next = count;  // every lower task has been taken already, so it still runs
        const std::lock_guard lock(failing);
        if (index > lowest_failed) continue;
        lowest_failed = index;
        failure = std::current_exception();
      }
    }
    is_in_task = false;
  });
  if (failure) std::rethrow_exception(failure);
}

Stretches::Stretches(std::uint64_t count) : count_(count), size_(count_stretches(count)) {}

void for_each_stretch(std::uint64_t count, const std::function<void(Range)>& visit) {
  const Stretches stretches(count);
  for_each_task(stretches.size(), [&](std::size_t stretch) { visit(stretches[stretch]); });
}

}  // namespace sluice
