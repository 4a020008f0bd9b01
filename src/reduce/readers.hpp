// Terms in the forms that a compiler can vectorise. Only the library reads them so, and its flags
// keep the products unfused.
#pragma once

#include <cstddef>

#include "sluice/detail/processor.hpp"

namespace sluice::reduce {

/// Doubles in a cache line.
inline constexpr std::size_t line_terms = 8;

struct Elements {
  double operator[](std::size_t i) const { return x[i]; }
  void prefetch(std::size_t i) const { __builtin_prefetch(x + i, 0, 2); }
  const double* x;
};

struct Products {
  double operator[](std::size_t i) const { return x[i] * y[i]; }
  void prefetch(std::size_t i) const {
    Elements{x}.prefetch(i);
    Elements{y}.prefetch(i);
  }
  const double *x, *y;
};

struct Scattered : Terms {
  void prefetch(std::size_t /*i*/) const {}
};

/// Returns `use(reader)`, where `reader[i]` is `terms[i]`.
template <class Use>
auto with_reader(const Terms& terms, Use use) {
  if (terms.x.stride != 1 || terms.y.stride != 1) return use(Scattered{terms});
  return terms.is_dot ? use(Products{terms.x.data, terms.y.data}) : use(Elements{terms.x.data});
}

}  // namespace sluice::reduce
