// Takes the place of src/support/launch.hpp, and starts the same kernels on plain threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "races/plain_threads.hpp"
#include "support/checked.hpp"
#include "support/grain.hpp"
#include "support/kokkos.hpp"

namespace sluice {

/// Neighbouring tasks go to different threads, so a busy machine cannot leave all to one of them.
template <class Task>
void launch_tasks(const char* /*label*/, std::size_t count, const Task& task) {
  if (count == 0) return;
  if (count == 1) return task(std::size_t{0});
  test::run_on_threads([&](unsigned thread) {
    for (std::size_t index = thread; index < count; index += test::thread_count) task(index);
  });
}

class Teammate {
 public:
  struct Seat {
    Index team, rank, size;
    test::Meeting& meeting;
    std::size_t steps = 0;
  };

  explicit Teammate(Seat& seat) : seat_(seat) {}

  Index team() const { return seat_.team; }
  Index rank() const { return seat_.rank; }
  Index size() const { return seat_.size; }
  void wait() const { seat_.meeting.wait(seat_.steps++); }

 private:
  Seat& seat_;
};

/// The teams run one after another.
template <class Body>
void launch_teams(const char* /*label*/, std::size_t teams, std::size_t size, const Body& body) {
  const auto threads = static_cast<Index>(std::min<std::size_t>(size, test::thread_count));
  for (Index team = 0; team < teams; ++team) {
    test::Meeting meeting(threads);
    test::run_on_threads([&](unsigned thread) {
      Teammate::Seat seat{team, thread, threads, meeting};
      if (thread < threads) body(Teammate(seat));
    });
  }
}

template <class Number>
Number launch_scan(const char* /*label*/, const DeviceView<Number>& numbers) {
  Number total = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) total += std::exchange(numbers(i), total);
  return total;
}

}  // namespace sluice
