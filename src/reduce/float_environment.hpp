#pragma once

#include <cfenv>

namespace sluice::reduce {

/// Gives this thread IEEE arithmetic for a while, whatever the caller has set. A program that is
/// linked with -ffast-math, for one, flushes subnormals to zero in every library.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&callers_); }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t callers_{};
};

}  // namespace sluice::reduce
