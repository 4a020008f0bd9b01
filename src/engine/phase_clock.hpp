#pragma once

#include <algorithm>
#include <chrono>
#include <string_view>
#include <utility>
#include <vector>

#include "sluice/solver.hpp"

namespace sluice {

/// Shares the time since it was made among named phases, which may come round again.
class PhaseClock {
 public:
  explicit PhaseClock(std::vector<Phase> earlier = {}) : phases_(std::move(earlier)) {}

  /// Gives the time since the last call to `name`.
  void lap(std::string_view name) {
    auto phase = std::find_if(phases_.begin(), phases_.end(),
                              [&](const Phase& known) { return known.name == name; });
    if (phase == phases_.end()) phase = phases_.insert(phase, {std::string(name), 0});
    const auto now = std::chrono::steady_clock::now();
    phase->seconds += std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }

  const std::vector<Phase>& phases() const { return phases_; }

 private:
  std::vector<Phase> phases_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace sluice
