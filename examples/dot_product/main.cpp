// A dot product with the same bits on any number of ranks, using only Sluice::reduce.
//
//   mpirun -n 3 dot_product
#include <cstdio>
#include <vector>

#include <sluice/reduce.hpp>
#include <sluice/runtime.hpp>

int main() {
  const sluice::Launch launch;  // MPI, if a launcher started this process
  const sluice::Communicator& world = launch.world();

  constexpr long length = 1'000'000;
  const long begin = length * world.rank() / world.size();
  const long end = length * (world.rank() + 1) / world.size();
  std::vector<double> x;
  for (long i = begin; i < end; ++i) x.push_back(1 / static_cast<double>(i + 1));

  const double dot = sluice::reduce::dot(world, x, x);
  if (world.is_root()) std::printf("%.17g\n", dot);
}
