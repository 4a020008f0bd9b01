// Plain threads, whose ordering ThreadSanitizer understands. They are ordered no more than Kokkos
// promises, since any further ordering would hide a race.
#pragma once

#include <array>
#include <cstddef>
#include <functional>

#include <pthread.h>

namespace sluice::test {

inline constexpr unsigned thread_count = 3;

/// Calls `work(thread)` on each of the threads at once, and waits for all the calls.
void run_on_threads(const std::function<void(unsigned)>& work);

/// A barrier. The sanitizer orders a thread that leaves one after all that has arrived there by
/// then, which may be a faster thread's next step. So the steps take turns between two.
class Meeting {
 public:
  explicit Meeting(unsigned threads) {
    for (pthread_barrier_t& barrier : barriers_) pthread_barrier_init(&barrier, nullptr, threads);
  }
  ~Meeting() {
    for (pthread_barrier_t& barrier : barriers_) pthread_barrier_destroy(&barrier);
  }
  Meeting(const Meeting&) = delete;
  Meeting& operator=(const Meeting&) = delete;

  /// `step` is how often this thread has waited here before.
  void wait(std::size_t step) { pthread_barrier_wait(&barriers_[step % 2]); }

 private:
  std::array<pthread_barrier_t, 2> barriers_{};
};

}  // namespace sluice::test
