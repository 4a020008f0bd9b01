#include "generate/module_layout.hpp"

#include <numeric>

namespace sluice {

ModuleLayout::ModuleLayout(std::uint64_t edges, std::uint64_t most_module_edges,
                           std::uint64_t vertices_per_100_edges)
    : edges_(edges),
      modules_((edges + most_module_edges - 1) / most_module_edges),
      // At most one more than the edges, so that each can have an edge.
      numbers_(edges / modules_ * vertices_per_100_edges / 100 + 2) {}

void ModuleLayout::number(Range section, VertexId first, std::uint64_t step,
                          std::uint64_t slots_per_run) {
  const std::uint64_t runs = section.size() / slots_per_run;
  std::uint64_t stride = runs * 3 / 8;
  while (std::gcd(stride, runs) != 1) ++stride;
  for (std::uint64_t place = 0; place < section.size(); ++place) {
    const std::uint64_t run = place / slots_per_run;
    const std::uint64_t moved_run = run < runs ? run * stride % runs : run;
    numbers_[section.begin + place] = {first + moved_run * slots_per_run + place % slots_per_run,
                                       step};
  }
}

}  // namespace sluice
