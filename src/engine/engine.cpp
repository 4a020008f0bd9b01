#include "engine/engine.hpp"

#include <bit>
#include <utility>

#include "engine/phase_clock.hpp"
#include "engine/saved_summaries.hpp"
#include "engine/sizing.hpp"
#include "graph/shard.hpp"
#include "kernels/machine.hpp"
#include "model/digests.hpp"
#include "parallel/host_memory.hpp"
#include "prepare/summaries.hpp"
#include "prepare/watch.hpp"

namespace sluice {
namespace {

ResultHeader describe(const GraphData& graph, const Analysis& analysis, const Lists& lists) {
  const NameTable& vertices = *graph.vertices;
  ResultHeader header;
  header.matching = analysis.matching;
  header.backward = analysis.backward;
  header.sum = analysis.sum;
  header.channels = lists.weights.channels;
  header.digests.graph = digest_of(graph);
  if (!header.channels.empty()) header.digests.weights = digest_of(vertices, lists.weights);
  if (lists.sinks) header.digests.sinks = digest_of(vertices, *lists.sinks);
  if (lists.barriers.places.total() > 0) {
    header.digests.barriers = digest_of(vertices, lists.barriers);
  }
  return header;
}

/// The plan, as it is made again whenever more is known about the largest shard.
struct Planning {
  /// Refuses as soon as this rank knows that the budget is too small.
  void revise(const ShardSizes& known) { plan = make_plan(problem, machine, resources, known); }

  ProblemSizes problem;
  Machine machine;
  Resources resources;
  Plan plan = make_plan(problem, machine, resources);
};

/// Collective over the grid. Takes the summaries from the journal, or finds and saves them.
std::vector<Finding> summarise(Engine& engine, Shard& shard, Planning& planning,
                               PhaseClock& clock) {
  std::optional<std::vector<Finding>> summaries;
  if (engine.journal != nullptr) summaries = load_summaries(engine, shard.vertices);
  const bool is_new = !summaries;

  engine.grid.among_sharers([&] {
    ShardSizes known = planning.plan.shard;
    const auto grow = [&](std::uint64_t cells) {
      const std::uint64_t more =
          grow_summary_table(planning.problem, planning.machine, planning.plan, cells);
      known.summary_cells = cells + more;
      return more;
    };
    if (is_new) summaries = find_summaries(engine.grid.sharers, shard, {known.summary_cells, grow});

    // The table packs 64 edges in a cell, so they can fit there and still be too many to unpack.
    std::uint64_t count = 0;
    for (const Finding& found : *summaries) count += std::popcount(found.bits);
    if (count > known.summaries)
      known.row_edges += planning.problem.layers * (count - known.summaries);
    planning.revise(known);
    engine.summaries = sum_over(engine.grid.sharers, count);
  });

  if (engine.journal != nullptr && is_new) {
    clock.lap("summaries");
    save_summaries(engine, shard.vertices, *summaries);
    clock.lap("checkpoint");
  }
  return std::move(*summaries);
}

/// Collective over the sharers.
SweptGraph prepare(Engine& engine, Shard& shard, std::vector<Finding> summaries, Index layers) {
  LayeredGraph layered = make_layers(shard, std::move(summaries), engine.header.matching, layers);
  return_freed_memory();
  SweptGraph swept = condense(engine.grid.sharers, shard.vertices, std::move(layered));
  engine.seed_row = std::move(swept.seed_row);
  return swept;
}

/// Collective over the grid. Finds the rows of the sinks, the sets' members and the weights.
SweeperInputs attach_lists(Engine& engine, const LocalIds& vertices, SweptGraph& swept,
                           const Lists& lists, bool sets) {
  SweeperInputs inputs;
  const auto watch = [&](const ListedVertices& listed, Listing listing) {
    Watch members = make_watch(engine.grid, engine.placement, vertices, swept, listed);
    listing.members = listed.places.total();
    listing.places = std::move(members.places);
    engine.listings.push_back(std::move(listing));
    inputs.watched_rows.push_back(std::move(members.rows));
  };
  if (lists.sinks) {
    watch(*lists.sinks, {NameColumn::sinks, IntegerColumn::hit_offsets, IntegerColumn::hit_sinks,
                         engine.vertices->names_here(lists.sinks->own)});
  }
  if (sets) {
    watch(list_every_vertex(*engine.vertices),
          {NameColumn::vertices, IntegerColumn::set_offsets, IntegerColumn::set_vertices});
  }
  inputs.sum = engine.header.sum;
  inputs.channels = lists.weights.channels.size();
  inputs.weighted =
      deal_chunks(engine.grid, engine.placement, vertices, swept, lists.weights, inputs.sum.chunk);
  release(swept.answer_row);
  return inputs;
}

/// Collective over the sharers. Moves the graph into `inputs`.
void attach_graph(Engine& engine, SweptGraph swept, SweeperInputs& inputs) {
  const Communicator& sharers = engine.grid.sharers;
  Hubs hubs = find_hubs(sharers, swept);
  copy_from_owners(sharers, inputs.weighted.mirrors, hubs.above);
  engine.closures = Closures(sharers, swept, hubs.above);
  engine.hubs_below = std::move(hubs.below);
  inputs.hubs_above = std::move(hubs.above);
  inputs.successors = std::move(swept.successors);
  inputs.vertex_count = std::move(swept.vertex_count);
  inputs.ghosts = std::move(swept.ghosts);
}

}  // namespace

Engine make_engine(Graph graph, Analysis analysis, const Resources& resources, Tuning tuning,
                   Journalling journalling) {
  PhaseClock clock;
  const std::shared_ptr<const NameTable> vertices = graph.data().vertices;
  const Communicator& world = vertices->ranks();
  Lists lists(*vertices, analysis);
  Planning planning{measure_problem(graph.data(), analysis, lists, resources),
                    describe_machine(world, resources.memory), resources};
  const int graph_shards = static_cast<int>(planning.plan.graph_shards);
  planning.resources.graph_shards = graph_shards;
  ResultHeader header = describe(graph.data(), analysis, lists);
  if (journalling.journal != nullptr) {
    header.digests.queries = digest_of(*vertices, *journalling.queries);
    journalling.journal->open(header);
  }
  clock.lap("digests");

  Engine engine{vertices,
                Grid(world, graph_shards),
                place_vertices(graph.data(), lists, graph_shards),
                std::move(header),
                std::move(tuning),
                journalling.journal};
  Shard shard = make_shard(engine.grid, graph.data().edges, engine.placement, analysis.backward);
  release(graph);
  return_freed_memory();
  clock.lap("shard");

  std::vector<Finding> summaries;
  if (planning.problem.needs_summaries) summaries = summarise(engine, shard, planning, clock);
  clock.lap("summaries");

  SweptGraph swept;
  engine.grid.among_sharers([&] {
    swept =
        prepare(engine, shard, std::move(summaries), static_cast<Index>(planning.problem.layers));
  });
  clock.lap("condense");
  SweeperInputs inputs = attach_lists(engine, shard.vertices, swept, lists, analysis.sets);
  release(shard);
  release(lists);

  ShardSizes largest = planning.plan.shard;
  largest.summary_cells = max_over(world, largest.summary_cells);
  largest.cut_edges = max_over(world, swept.ghosts.items.size()) / planning.problem.layers;
  largest.rows = max_over(world, swept.rows);
  largest.row_edges = max_over(world, swept.successors.items.size());
  planning.revise(largest);
  engine.layout = layout_of(planning.plan, planning.machine);
  engine.plan = planning.plan.batch;
  if (engine.tuning.adjust_plan) engine.tuning.adjust_plan(engine.plan);

  engine.grid.among_sharers([&] {
    attach_graph(engine, std::move(swept), inputs);
    clock.lap("hubs");
    engine.sweeper = std::make_unique<Sweeper>(engine.grid.sharers, std::move(inputs), engine.plan);
  });
  clock.lap("upload");
  engine.phases = clock.phases();
  return engine;
}

}  // namespace sluice
