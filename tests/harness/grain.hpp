#pragma once

#include <utility>

#include "support/grain.hpp"

namespace sluice::test {

/// While it lives, kernels share out their work by this grain. Null means the device's own.
class UseGrain {
 public:
  explicit UseGrain(const Grain* grain) : before_(std::exchange(forced_grain, grain)) {}
  ~UseGrain() { forced_grain = before_; }
  UseGrain(const UseGrain&) = delete;
  UseGrain& operator=(const UseGrain&) = delete;

 private:
  const Grain* before_;
};

}  // namespace sluice::test
