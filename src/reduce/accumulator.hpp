// The arithmetic of docs/sums.md. Every operation here rounds as written: results are promised bit
// for bit, so nothing may fuse or reassociate them.
#pragma once

#include <type_traits>

#include "sluice/sum.hpp"
#include "support/host_device.hpp"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
#error "Fast math changes Sluice's sums. Fix: build without -ffast-math, -Ofast and their parts."
#endif

namespace sluice::reduce {

/// A running sum, worth high + low. Kahan's compensation c is held as low = -c.
struct State {
  double high, low;
};

template <Sum method>
SLUICE_HOST_DEVICE void add(State& state, double term) {
  if constexpr (method == Sum::fast) {
    state.high += term;
  } else if constexpr (method == Sum::kahan) {
    const double corrected = term + state.low;
    const double sum = state.high + corrected;
    state = {sum, -((sum - state.high) - corrected)};
  } else {
    const double sum = state.high + term;
    const double absorbed = sum - state.high;
    const double error = ((state.high - (sum - absorbed)) + (term - absorbed)) + state.low;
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

inline double finish(Sum method, const State& state) {
  const double sum = method == Sum::double_double ? state.high + state.low : state.high;
  return sum == 0 ? 0.0 : sum;  // never -0
}

/// Calls `use(constant)`, where `constant.value` is `method` at compile time.
template <class Use>
void with_method(Sum method, Use use) {
  switch (method) {
    case Sum::fast:
      return use(std::integral_constant<Sum, Sum::fast>());
    case Sum::kahan:
      return use(std::integral_constant<Sum, Sum::kahan>());
    case Sum::double_double:
    case Sum::exact:
      return use(std::integral_constant<Sum, Sum::double_double>());
  }
}

}  // namespace sluice::reduce
