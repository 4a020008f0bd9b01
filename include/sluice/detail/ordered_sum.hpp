// The arithmetic of docs/sums.md. Every operation here rounds as written: results are promised bit
// for bit, so nothing may fuse or reassociate them.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "sluice/detail/host_device.hpp"
#include "sluice/sum.hpp"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
#error "Fast math changes Sluice's sums. Fix: build without -ffast-math, -Ofast and their parts."
#endif

namespace sluice::reduce {

/// A running sum, worth high + low. Kahan's compensation c is held as low = -c.
template <class Real>
struct StateOf {
  Real high, low;
};
using State = StateOf<double>;

/// `Real` is double, or a vector of doubles.
template <Sum method, class Real>
SLUICE_HOST_DEVICE void add(StateOf<Real>& state, const Real& term) {
#ifdef __clang__  // whose -fassociative-math defines no macro to refuse it by
#pragma clang fp reassociate(off)
#endif
  if constexpr (method == Sum::fast) {
    state.high += term;
  } else if constexpr (method == Sum::kahan) {
    const Real corrected = term + state.low;
    const Real sum = state.high + corrected;
    state = {sum, -((sum - state.high) - corrected)};
  } else {
    static_assert(method == Sum::double_double);
    const Real sum = state.high + term;
    const Real absorbed = sum - state.high;
    const Real error = ((state.high - (sum - absorbed)) + (term - absorbed)) + state.low;
    state.high = sum + error;
    state.low = error - (state.high - sum);
  }
}

/// Adds a chunk's unrounded state.
template <Sum method>
SLUICE_HOST_DEVICE void add(State& state, const State& chunk) {
  add<method>(state, chunk.high);
  add<method>(state, chunk.low);
}

/// Never -0, and only one of the NaNs, whose other bits would depend on the machine.
inline double finish(Sum method, const State& state) {
  const double sum = method == Sum::double_double ? state.high + state.low : state.high;
  if (std::isnan(sum)) return std::numeric_limits<double>::quiet_NaN();
  return sum == 0 ? 0.0 : sum;
}

/// Calls `use(constant)`, where `constant.value` is `method` at compile time. Sum::exact has no
/// State, and must not come here.
template <class Use>
void with_method(Sum method, Use use) {
  if (method == Sum::fast) return use(std::integral_constant<Sum, Sum::fast>());
  if (method == Sum::kahan) return use(std::integral_constant<Sum, Sum::kahan>());
  use(std::integral_constant<Sum, Sum::double_double>());
}

}  // namespace sluice::reduce
