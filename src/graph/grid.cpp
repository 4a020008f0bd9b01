#include "graph/grid.hpp"

#include <algorithm>
#include <numeric>

namespace sluice {
namespace {

/// Collective. All the ranks, with those of each machine together, however they were launched.
std::vector<int> order_by_machine(const Communicator& world) {
  const Communicator machine = split_by_machine(world);
  const std::uint64_t last = together(machine, [&] { return max_over(machine, world.rank()); });
  const std::vector<std::uint64_t> machines = all_gather<std::uint64_t>(world, {&last, 1}).items;
  std::vector<int> ranks(world.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::ranges::stable_sort(ranks, {}, [&](int rank) { return machines[rank]; });
  return ranks;
}

}  // namespace

Grid::Grid(const Communicator& ranks, int graph_shards, int crew_size)
    : world(ranks), ranks_(order_by_machine(ranks)) {
  const auto place = static_cast<int>(std::ranges::find(ranks_, world.rank()) - ranks_.begin());
  const int own_crew = place / crew_size, member = place % crew_size;
  sharers = split(world, own_crew / graph_shards * crew_size + member, place);
  expect_exchanges(sharers);
  counterparts = split(world, member, place);
  const Communicator members = split(world, own_crew, place);
  crew = together(members, [&] { return Crew(members); });
}

void Grid::among_sharers(const std::function<void()>& work) const {
  throw_if_any_failed(world);
  sharers.together(work);
}

void Grid::among_counterparts(const std::function<void()>& work) const {
  throw_if_any_failed(world);
  counterparts.together(work);
}

void Grid::in_crews(const std::function<void()>& work) const {
  among_sharers([&] { crew.together(work); });
}

}  // namespace sluice
