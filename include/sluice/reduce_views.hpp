// The functions of sluice/reduce.hpp for Kokkos views of doubles, of rank 1 and any stride. They
// give the same bits as for spans. A view's own execution space reads it, after a fence.
#pragma once

#include <array>
#include <type_traits>
#include <utility>
#include <vector>

#include <Kokkos_Core.hpp>

#include "sluice/detail/view_processor.hpp"
#include "sluice/reduce.hpp"

namespace sluice::reduce {

template <class View>
concept VectorView = Kokkos::is_view<View>::value && View::traits::rank == 1 &&
                     std::is_same_v<typename View::non_const_value_type, double>;

template <VectorView X>
double sum(const Communicator& ranks, const X& x, const Options& options = {}) {
  return all_reduce_views<X>(ranks, {Terms{strided(x)}}, options)[0];
}

template <VectorView X, VectorView Y>
double dot(const Communicator& ranks, const X& x, const Y& y, const Options& options = {}) {
  return all_reduce_views<X, Y>(ranks, {products(x, y)}, options)[0];
}

template <VectorView X1, VectorView Y1, VectorView X2, VectorView Y2>
std::array<double, 2> dot2(const Communicator& ranks, const X1& x1, const Y1& y1, const X2& x2,
                           const Y2& y2, const Options& options = {}) {
  const std::vector<double> both =
      all_reduce_views<X1, Y1, X2, Y2>(ranks, {products(x1, y1), products(x2, y2)}, options);
  return {both[0], both[1]};
}

template <VectorView X, VectorView Y>
std::vector<double> dots(const Communicator& ranks, const std::vector<std::pair<X, Y>>& pairs,
                         const Options& options = {}) {
  std::vector<Terms> sums;
  sums.reserve(pairs.size());
  for (const auto& [x, y] : pairs) sums.push_back(products(x, y));
  return all_reduce_views<X, Y>(ranks, sums, options);
}

}  // namespace sluice::reduce
