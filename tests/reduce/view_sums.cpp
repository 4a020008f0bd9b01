#include "reduce/view_sums.hpp"

#include "sluice/reduce_views.hpp"

namespace sluice::test {
namespace {

Kokkos::View<const double*> as_vector(reduce::Span values) {
  const Kokkos::View<double*> vector("vector", values.size());
  Kokkos::deep_copy(vector,
                    Kokkos::View<const double*, Kokkos::HostSpace>(values.data(), values.size()));
  return vector;
}

auto as_column(reduce::Span values) {
  const Kokkos::View<double**, Kokkos::LayoutRight> matrix("matrix", values.size(), 3);
  const auto host = Kokkos::create_mirror_view(matrix);
  for (std::size_t i = 0; i < values.size(); ++i) host(i, 1) = values[i];
  Kokkos::deep_copy(matrix, host);
  return Kokkos::subview(matrix, Kokkos::ALL, 1);
}

}  // namespace

std::vector<double> reduce_views(const Communicator& ranks, reduce::Span x, reduce::Span y,
                                 const reduce::Options& options) {
  const auto vector = as_vector(x);
  const auto column = as_column(y);
  const auto two = reduce::dot2(ranks, vector, column, column, column, options);
  const std::vector pairs{std::pair(vector, column), std::pair(as_vector(y), column)};
  const std::vector<double> many = reduce::dots(ranks, pairs, options);
  return {reduce::sum(ranks, vector, options),
          reduce::dot(ranks, vector, as_vector(y), options),
          two[0],
          two[1],
          many[0],
          many[1]};
}

std::vector<double> reduce_like_a_gpu(const Communicator& ranks, reduce::Span x, reduce::Span y,
                                      const reduce::Options& options) {
  const auto vector = as_vector(x);
  const auto column = as_column(y);
  const std::array sums{reduce::Terms{reduce::strided(vector)}, reduce::products(vector, column)};
  return all_reduce(ranks, reduce::DeviceProcessor<Kokkos::DefaultExecutionSpace>(), sums, options);
}

void start_views() { Kokkos::initialize(); }
void stop_views() { Kokkos::finalize(); }

}  // namespace sluice::test
