#include "kernels/sweeper.hpp"

#include <optional>
#include <utility>

#include "kernels/count.hpp"
#include "kernels/exchange.hpp"
#include "kernels/score.hpp"
#include "kernels/sweep.hpp"

namespace sluice {
namespace {

Frontier allocate_frontier(std::size_t rows, std::size_t tiles) {
  const std::size_t mask_words = divide_up(rows, word_bits);
  return {allocate<Lanes>("sluice::frontier::lanes", checked_product(rows, tiles)),
          allocate<RowMasks>("sluice::frontier::masks", mask_words * tiles), rows, mask_words, 0};
}

}  // namespace

std::uint64_t device_workers() { return Device().concurrency(); }

struct Sweeper::Resident {
  Resident(const Communicator& sharers, SweeperInputs in, const BatchPlan& plan)
      : successors{upload("sluice::graph::starts", std::move(in.successors.starts)),
                   upload("sluice::graph::successors", std::move(in.successors.items))},
        vertex_count(upload("sluice::graph::vertex_count", std::move(in.vertex_count))),
        exchange(sharers, std::move(in.ghosts), std::move(in.weighted.mirrors), plan),
        scorer(sharers, std::move(in.weighted.rows), std::move(in.weighted.weights), in.channels,
               in.sum, plan),
        frontier(allocate_frontier(in.rows, plan.tiles)),
        counts("sluice::count::counts", plan.tiles * tile_lanes),
        entries("sluice::count::entries", plan.list_entries) {
    for (std::vector<Index>& rows : in.watched_rows) {
      watched_rows.push_back(upload("sluice::graph::watched_rows", std::move(rows)));
    }
  }

  std::span<std::uint64_t> host_counts() const {
    return counts.to_host(0, frontier.tiles * tile_lanes);
  }

  DeviceCsr successors;
  DeviceArray<Index> vertex_count;
  std::vector<DeviceArray<Index>> watched_rows;
  std::optional<BlockSweep> block_sweep;  // as large as the graph, so made only if it is used
  Exchange exchange;
  Scorer scorer;
  Frontier frontier;
  Mirrored<std::uint64_t> counts;
  Mirrored<Index> entries;
  SweepCosts costs;
};

Sweeper::Sweeper(const Communicator& sharers, SweeperInputs inputs, const BatchPlan& plan)
    : resident_(std::make_unique<Resident>(sharers, std::move(inputs), plan)) {}

Sweeper::~Sweeper() = default;

void Sweeper::propagate(std::size_t tiles, std::span<const Arrival> seeds, Schedule schedule) {
  Resident& r = *resident_;
  if (schedule == Schedule::work_graph && !r.block_sweep) {
    r.block_sweep.emplace(r.successors, static_cast<Index>(r.frontier.rows));
  }
  r.frontier.tiles = tiles;
  clear(r.frontier);
  r.exchange.seed(r.frontier, seeds);
  do {
    schedule == Schedule::work_graph ? (*r.block_sweep)(r.frontier)
                                     : sweep_tiles(r.frontier, r.successors);
    ++r.costs.rounds;
  } while (r.exchange.pass_ghosts(r.frontier));
  Kokkos::fence();
}

std::span<const std::uint64_t> Sweeper::count_vertices() {
  Resident& r = *resident_;
  r.costs.rows += sluice::count_vertices(r.frontier, r.vertex_count, r.counts.device);
  return r.host_counts();
}

std::span<const std::uint64_t> Sweeper::count_watched(std::size_t watch, Range stretch) {
  Resident& r = *resident_;
  sluice::count_watched(r.frontier, r.watched_rows[watch], stretch, r.counts.device);
  return r.host_counts();
}

Sweeper::Lists Sweeper::list_watched(std::size_t watch, Range stretch) {
  Resident& r = *resident_;
  const std::span<const std::uint64_t> counts = count_watched(watch, stretch);
  std::uint64_t total = 0;
  for (std::size_t lane = 0; lane < counts.size(); ++lane) {
    total += std::exchange(r.counts.host(lane), total);
  }
  r.counts.to_device(counts.size());
  sluice::list_watched(r.frontier, r.watched_rows[watch], stretch, r.counts.device,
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
