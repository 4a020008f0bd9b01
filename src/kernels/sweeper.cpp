#include "kernels/sweeper.hpp"

#include <optional>
#include <utility>

#include "kernels/count.hpp"
#include "kernels/exchange.hpp"
#include "kernels/pull.hpp"
#include "kernels/push.hpp"
#include "kernels/score.hpp"
#include "parallel/host_memory.hpp"

namespace sluice {
namespace {

Frontier allocate_frontier(std::vector<HubSet> hubs_above, const DeviceArray<Tile>& tile_info) {
  const std::size_t tiles = tile_info.size();
  Frontier frontier;
  frontier.rows = hubs_above.size();
  frontier.mask_words = divide_up(frontier.rows, word_bits);
  frontier.hubs_above = upload("sluice::graph::hubs_above", std::move(hubs_above));
  frontier.lanes =
      allocate<Lanes>("sluice::frontier::lanes", checked_product(frontier.rows, tiles));
  frontier.masks = allocate<RowMasks>("sluice::frontier::masks", frontier.mask_words * tiles);
  frontier.tile_info = tile_info;
  return frontier;
}

/// All threads share the cost of mapping the frontier, rather than each paying it within a sweep.
struct TouchPages {
  static constexpr std::size_t rows = 4096 / sizeof(Lanes);
  KOKKOS_FUNCTION void operator()(std::size_t page) const { lanes(page * rows).words[0] = 0; }
  DeviceArray<Lanes> lanes;
};

struct ClearMasks {
  KOKKOS_FUNCTION void operator()(std::size_t word) const { masks(word) = {0, 0}; }
  DeviceArray<RowMasks> masks;
};

}  // namespace

struct Sweeper::Resident {
  Resident(const Communicator& sharers, SweeperInputs in, const BatchPlan& batch_plan)
      : plan(batch_plan),
        vertex_count(upload("sluice::graph::vertex_count", std::move(in.vertex_count))),
        exchange(sharers, std::move(in.ghosts), in.weighted.mirrors, plan),
        scorer(sharers, std::move(in.weighted.rows), std::move(in.weighted.weights), in.channels,
               in.sum, plan),
        tile_info("sluice::frontier::tiles", plan.tiles),
        frontier(allocate_frontier(std::move(in.hubs_above), tile_info.device)),
        counts("sluice::count::counts", plan.tiles * tile_lanes),
        entries("sluice::count::entries", plan.list_entries) {
    for (std::vector<Index>& rows : in.watched_rows) {
      watched_rows.push_back(upload("sluice::graph::watched_rows", std::move(rows)));
    }
    if (plan.schedule == Schedule::batches) {
      successors = {upload("sluice::graph::starts", std::move(in.successors.starts)),
                    upload("sluice::graph::successors", std::move(in.successors.items))};
    } else {
      pull.emplace(std::move(in.successors), static_cast<Index>(frontier.rows), plan);
    }
    return_freed_memory();
    Kokkos::parallel_for("sluice::frontier::touch",
                         each_of(divide_up(frontier.lanes.size(), TouchPages::rows)),
                         TouchPages{frontier.lanes});
  }

  std::span<std::uint64_t> host_counts() const {
    return counts.to_host(0, frontier.tiles * tile_lanes);
  }

  void sweep() {
    if (!pull) return push_tiles(frontier, successors);
    plan.schedule == Schedule::levels ? pull->by_levels(frontier) : pull->by_work_graph(frontier);
  }

  BatchPlan plan;
  DeviceCsr successors;
  DeviceArray<Index> vertex_count;
  std::vector<DeviceArray<Index>> watched_rows;
  std::optional<PullSweep> pull;
  Exchange exchange;
  Scorer scorer;
  Mirrored<Tile> tile_info;
  Frontier frontier;
  Mirrored<std::uint64_t> counts;
  Mirrored<Index> entries;
  SweepCosts costs;
};

Sweeper::Sweeper(const Communicator& sharers, SweeperInputs inputs, const BatchPlan& plan)
    : resident_(std::make_unique<Resident>(sharers, std::move(inputs), plan)) {}

Sweeper::~Sweeper() = default;

void Sweeper::start(std::size_t tiles, const std::function<Tile(std::size_t)>& tile_at) {
  Resident& r = *resident_;
  r.exchange.drop_seeds();
  r.frontier.tiles = tiles;
  for (std::size_t tile = 0; tile < tiles; ++tile) r.tile_info.host(tile) = tile_at(tile);
  r.tile_info.to_device(tiles);
  Kokkos::parallel_for("sluice::sweep::clear", each_of(tiles * r.frontier.mask_words),
                       ClearMasks{r.frontier.masks});
  if (r.pull) r.pull->clear(r.frontier);
}

void Sweeper::seed(std::size_t lane, Index row) {
  Arrival arrival{static_cast<Index>(lane / tile_lanes), row, {}};
  arrival.lanes.set(lane % tile_lanes);
  resident_->exchange.add_seed(resident_->frontier, arrival);
}

void Sweeper::propagate() {
  Resident& r = *resident_;
  r.exchange.flush_seeds(r.frontier);
  do {
    r.sweep();
    ++r.costs.rounds;
  } while (r.exchange.pass_ghosts(r.frontier));
  Kokkos::fence();
}

std::span<const std::uint64_t> Sweeper::count_vertices() {
  Resident& r = *resident_;
  r.costs.rows += sluice::count_vertices(r.frontier, r.plan, r.vertex_count, r.counts.device);
  return r.host_counts();
}

std::span<const std::uint64_t> Sweeper::count_watched(std::size_t watch, Range stretch) {
  Resident& r = *resident_;
  sluice::count_watched(r.frontier, r.plan, r.watched_rows[watch], stretch, r.counts.device);
  return r.host_counts();
}

Sweeper::Lists Sweeper::list_watched(std::size_t watch, Range stretch) {
  Resident& r = *resident_;
  const std::size_t lanes = count_watched(watch, stretch).size();
  std::uint64_t total = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    total += std::exchange(r.counts.host(lane), total);
  }
  r.counts.to_device(lanes);
  sluice::list_watched(r.frontier, r.plan, r.watched_rows[watch], stretch, r.counts.device,
                       r.entries.device);
  return {r.host_counts(), r.entries.to_host(0, total)};
}

std::vector<double> Sweeper::score() {
  resident_->exchange.fill_mirrors(resident_->frontier);
  return resident_->scorer(resident_->frontier);
}

SweepCosts Sweeper::costs() const {
  SweepCosts costs = resident_->costs;
  costs.bytes = resident_->exchange.bytes_sent();
  return costs;
}

}  // namespace sluice
