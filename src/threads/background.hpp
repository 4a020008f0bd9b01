#pragma once

#include <future>
#include <utility>

#include "threads/threads.hpp"

namespace sluice {

/// Starts `work`, which one thread must do alone, beside whatever the caller does next. If the
/// caller has only one thread, `work` is done at once. The future waits for it when destroyed.
template <class Work>
auto in_background(Work work) {
  if (host_threads() > 1) return std::async(std::launch::async, std::move(work));
  auto done = std::async(std::launch::deferred, std::move(work));
  done.wait();
  return done;
}

}  // namespace sluice
