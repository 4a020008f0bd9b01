#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sluice/solver.hpp"
#include "threads/region.hpp"

namespace sluice {

/// Shares the time since it was made among named phases, which may come round again. Each is also a
/// Region.
class PhaseClock {
 public:
  explicit PhaseClock(const std::string& first, std::vector<Phase> earlier = {})
      : phases_(std::move(earlier)) {
    begin(first);
  }

  /// Ends the present phase.
  void enter(const std::string& name) {
    end();
    begin(name);
  }

  /// Ends the present phase, after which there is no other.
  std::vector<Phase> finish() {
    end();
    return std::move(phases_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void begin(const std::string& name) {
    present_ = std::ranges::find(phases_, name, &Phase::name) - phases_.begin();
    if (present_ == phases_.size()) phases_.push_back({name, 0});
    region_.emplace(name);
    start_ = Clock::now();
  }

  void end() {
    phases_[present_].seconds += std::chrono::duration<double>(Clock::now() - start_).count();
    region_.reset();
  }

  std::vector<Phase> phases_;
  std::size_t present_ = 0;
  std::optional<Region> region_;
  Clock::time_point start_;
};

}  // namespace sluice
