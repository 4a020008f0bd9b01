// Each term is an array's length times the bytes of its items; docs/scaling.md compares the sums
// with measured peaks.
#include "plan/footprint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sluice {
namespace {

constexpr double mebibyte = 1 << 20;

// Whole pages, small arrays and gaps in the heap, of which exchanges leave more.
constexpr double whole_graph_overhead = 1.04;
constexpr double sharded_overhead = 1.14;

// Typical of program graphs, for each call or return of the rarer kind. A graph with more still
// works: its table grows, and the plan is made again from what was found.
constexpr double cells_per_return = 16;
constexpr double summaries_per_return = 16;

double real(std::uint64_t count) { return static_cast<double>(count); }

std::uint64_t whole(double size) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  return size >= real(most) ? most : static_cast<std::uint64_t>(std::ceil(size));
}

/// The bytes of each phase, in the host's arrays and in the kernels' arrays.
class Model {
 public:
  Model(const ProblemSizes& problem, const ShardSizes& shard, const Machine& machine,
        std::uint64_t graph_shards)
      : p_(problem),
        s_(shard),
        machine_(machine),
        is_sharded_(graph_shards > 1),
        shards_(real(graph_shards)) {}

  Footprint reading() const {
    const double edges = per_rank(p_.edges), vertices = per_rank(p_.vertices);
    if (p_.is_imported) return with_kept(32 * edges + 8 * vertices);
    // A rank meets names that others go on to hold.
    const double met = std::min(real(p_.vertices), 2 * vertices);
    const double numbering = 16 * edges + met * (2 * name() + 40);
    const double partitioning = is_sharded_ ? 64 * edges + 48 * vertices : 0;
    return with_kept(std::max({numbering, 48 * edges + 8 * vertices, partitioning}) + inputs());
  }

  Footprint sharding() const { return with_kept(24 * per_rank(p_.edges) + shard() + inputs()); }

  Footprint summarising(double cells) const {
    return with_kept(shard() + inputs() + 24 * share(p_.calls),
                     16 * real(s_.vertices) + 5 * real(s_.edges) + 36 * cells);
  }

  /// With the arranging by levels, if the schedule needs it.
  Footprint condensing(const BatchPlan& plan) const {
    const double layered = 4 * real(s_.rows) + 4 * real(s_.row_edges);
    const bool pulls = plan.schedule != Schedule::batches;
    return with_kept(inputs() + (pulls ? 3 : 2) * layered + (pulls ? 48 : 24) * real(s_.rows));
  }

  Footprint sweeping(const BatchPlan& plan) const {
    const double rows = real(s_.rows), tiles = real(plan.tiles), channels = real(p_.channels);
    const double watched = real(p_.watched) / shards_;
    const bool pulls = plan.schedule != Schedule::batches;
    const bool is_exact = p_.exact_slices > 0;
    // An exact sum lists a weight, with its row, in one slice or two.
    const double per_weighted =
        is_exact ? 12 * std::min(2 * channels, real(p_.exact_slices)) : 4 + 8 * channels;
    const double graph = (pulls ? 28 : 16) * rows + (pulls ? 8 : 4) * real(s_.row_edges) +
                         16 * real(s_.cut_edges) + per_weighted * real(p_.weighted) / shards_ +
                         4 * watched;
    const double frontier = tiles * rows * (real(tile_lanes) + (pulls ? 3 : 2)) / 8;
    const double folded = tiles * real(p_.sums()) * real(tile_lanes);
    const double sums = (real(plan.chunks_per_step) + 1) * folded;
    const double sums_in_flight =
        is_exact ? real(exact_slice_bytes) * folded : 32 * sums * (1 + shards_);
    const double mirrored = real(is_exact ? exact_slice_bytes : rounded_sum_bytes) * sums +
                            real(arrival_bytes * plan.records) * (is_sharded_ ? 2 : 1) +
                            4 * real(plan.list_entries);

    const double per_query = 8 * (1 + real(p_.listings) + channels);
    const double wave = real(std::min(plan.wave_queries, p_.queries == 0 ? ~0UL : p_.queries));
    const double host =
        8 * rows + 4 * real(s_.vertices) + 8 * watched + per_query * per_rank(p_.queries) +
        (80 + per_query) * wave + 96 * real(p_.further_seeds) +  // they may all be in one wave
        48 * channels * per_rank(p_.queries) / real(p_.chunk) + 24 * real(plan.list_entries) +
        (is_sharded_ ? sums_in_flight : 0) + (machine_.has_gpu() ? mirrored : 0);
    return with_kept(host, graph + frontier + mirrored);
  }

 private:
  double per_rank(std::uint64_t count) const { return real(count) / real(machine_.ranks); }
  double share(std::uint64_t edges) const {
    return p_.edges == 0 ? 0 : real(edges) * real(s_.edges) / real(p_.edges);
  }
  double name() const { return 8 + real(p_.name_bytes) / std::max(1.0, real(p_.vertices)); }

  double inputs() const { return 2 * per_rank(p_.weighted) * (8 + 8 * real(p_.channels)); }
  double shard() const {
    return 8.5 * (real(s_.edges) + share(p_.calls + p_.returns)) + 48 * real(s_.cut_edges);
  }

  /// Adds what a rank holds from start to end.
  Footprint with_kept(double host, double kernels = 0) const {
    const double libraries = (machine_.ranks > 1 ? 35 : 27) * mebibyte;  // and their buffers
    const double vertices =
        per_rank(p_.vertices) * (name() + (is_sharded_ || p_.is_imported ? 8 : 0));
    // The queries of a file stay with rank 0.
    const double queries = p_.queries < p_.vertices ? real(p_.queries) : per_rank(p_.queries);
    host += vertices + queries * (name() + 16) + 8 * real(p_.further_seeds);
    const double overhead = is_sharded_ ? sharded_overhead : whole_graph_overhead;
    host = host * overhead + libraries;
    kernels *= overhead;
    return machine_.has_gpu() ? Footprint{host, kernels} : Footprint{host + kernels, 0};
  }

  const ProblemSizes& p_;
  const ShardSizes& s_;
  const Machine& machine_;
  bool is_sharded_;
  double shards_;
};

}  // namespace

std::uint64_t Footprint::budget() const { return whole(std::max(host, gpu)); }

ShardSizes estimate_shard(const ProblemSizes& problem, std::uint64_t graph_shards,
                          std::uint64_t vertices, std::uint64_t edges, std::uint64_t cut_edges) {
  const double share = real(edges) / std::max(1.0, real(problem.edges));
  const double returns =
      problem.needs_summaries ? share * real(std::min(problem.calls, problem.returns)) : 0;
  const double layers = real(problem.layers), shards = real(graph_shards);
  const double mirrors = real(problem.weighted) / shards * (shards - 1) / shards;

  ShardSizes shard{vertices, edges, cut_edges};
  shard.summary_cells =
      problem.needs_summaries
          ? whole(1.5 * real(vertices) + 4 * real(cut_edges) + cells_per_return * returns + 64)
          : 0;
  shard.summaries = whole(summaries_per_return * returns);
  shard.rows = whole(layers * (real(vertices) + real(cut_edges)) + mirrors);
  shard.row_edges =
      whole(layers * (real(edges) + real(shard.summaries)) + (layers - 1) * real(vertices));
  return shard;
}

Footprint footprint(const ProblemSizes& problem, const ShardSizes& shard, const Machine& machine,
                    std::uint64_t graph_shards, const BatchPlan& plan) {
  const Model model(problem, shard, machine, graph_shards);
  Footprint peak;
  for (const Footprint phase :
       {model.reading(), model.sharding(), model.summarising(real(shard.summary_cells)),
        model.condensing(plan), model.sweeping(plan)}) {
    peak = {std::max(peak.host, phase.host), std::max(peak.gpu, phase.gpu)};
  }
  return peak;
}

Footprint summary_footprint(const ProblemSizes& problem, const ShardSizes& shard,
                            const Machine& machine, std::uint64_t graph_shards,
                            std::uint64_t cells) {
  return Model(problem, shard, machine, graph_shards).summarising(real(cells));
}

}  // namespace sluice
