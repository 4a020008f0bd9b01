#include "engine/engine.hpp"

#include <utility>

#include <fmt/core.h>

#include "engine/phase_clock.hpp"
#include "graph/shard.hpp"
#include "model/digests.hpp"
#include "prepare/landmarks.hpp"
#include "prepare/summaries.hpp"
#include "prepare/watch.hpp"
#include "sluice/error.hpp"

namespace sluice {
namespace {

void check_options(const Analysis& analysis, const Resources& resources, int ranks) {
  if (analysis.sum.chunk == 0) {
    throw Error(Fault::bad_input, "a chunk of 0 terms cannot be summed",
                "Give a chunk of 1 or more.");
  }
  if (resources.graph_shards < 1 || ranks % resources.graph_shards != 0) {
    throw Error(
        Fault::bad_input,
        fmt::format("{} graph shards do not divide {} ranks", resources.graph_shards, ranks),
        "Run on a number of ranks that is a multiple of the number of graph shards.");
  }
}

/// The analysis's lists of vertices, in canonical form.
struct Lists {
  Lists(const NameTable& vertices, Analysis& analysis)
      : barriers(list_vertices(vertices, std::move(analysis.barriers))),
        weights(list_weights(vertices, std::move(analysis.weights))) {
    if (analysis.sinks) sinks = list_vertices(vertices, std::move(*analysis.sinks));
  }
  ListedVertices barriers;
  ListedWeights weights;
  std::optional<ListedVertices> sinks;
};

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

/// Collective over the shards of one copy of the graph.
SweptGraph prepare(Engine& engine, Shard& shard, PhaseClock& clock) {
  const Communicator& sharers = engine.grid.sharers;
  std::vector<Arc> summaries;
  if (engine.header.matching != Matching::any) summaries = find_summaries(sharers, shard);
  engine.summaries = sum_over(sharers, summaries.size());
  clock.lap("summaries");

  SweptGraph swept =
      condense(sharers, shard.vertices,
               make_layers(sharers, shard, std::move(summaries), engine.header.matching));
  engine.rows = sum_over(sharers, swept.successors.rows());
  engine.landmarks = find_landmarks(sharers, swept);
  engine.seed_row = std::move(swept.seed_row);
  clock.lap("condense");
  return swept;
}

SweeperInputs attach_lists(Engine& engine, const LocalIds& vertices, SweptGraph swept, Lists lists,
                           bool sets) {
  SweeperInputs inputs;
  const auto watch = [&](const ListedVertices& listed, Listing listing) {
    Watch members = make_watch(engine.grid, engine.placement, vertices, swept, listed);
    listing.members = listed.places.total();
    listing.places = std::move(members.places);
    engine.listings.push_back(std::move(listing));
    inputs.watched_rows.push_back(std::move(members.rows));
  };
  if (lists.sinks) {
    watch(*lists.sinks, {NameColumn::sinks,
                         IntegerColumn::hit_offsets,
                         IntegerColumn::hit_sinks,
                         0,
                         own_names(*engine.vertices, *lists.sinks),
                         {}});
  }
  if (sets) {
    watch(
        list_every_vertex(*engine.vertices),
        {NameColumn::vertices, IntegerColumn::set_offsets, IntegerColumn::set_vertices, 0, {}, {}});
  }
  inputs.sum = engine.header.sum;
  inputs.channels = lists.weights.channels.size();
  inputs.weighted =
      deal_chunks(engine.grid, engine.placement, vertices, swept, lists.weights, inputs.sum.chunk);
  inputs.successors = std::move(swept.successors);
  inputs.rows = swept.rows;
  inputs.vertex_count = std::move(swept.vertex_count);
  inputs.ghosts = std::move(swept.ghosts);
  return inputs;
}

SweepSizes measure(const Engine& engine, const SweeperInputs& inputs) {
  const Communicator& world = engine.grid.world;
  SweepSizes sizes;
  sizes.rows = max_over(world, inputs.rows);
  sizes.chunks = max_over(world, divide_up(inputs.weighted.rows.size(), inputs.sum.chunk));
  sizes.channels = inputs.channels;
  sizes.graph_shards = engine.grid.graph_shards();
  sizes.workers = max_over(world, device_workers());
  sizes.lists = !engine.listings.empty();
  return sizes;
}

}  // namespace

Engine make_engine(Graph graph, Analysis analysis, const Resources& resources) {
  PhaseClock clock;
  const std::shared_ptr<const NameTable> vertices = graph.data().vertices;
  check_options(analysis, resources, vertices->ranks().size());
  Lists lists(*vertices, analysis);
  Engine engine{vertices, Grid(vertices->ranks(), resources.graph_shards),
                Placement(*vertices, {}, lists.barriers, resources.graph_shards),
                describe(graph.data(), analysis, lists), resources.schedule};
  clock.lap("digests");

  const Grid& grid = engine.grid;
  Shard shard = make_shard(grid, graph.data().edges, engine.placement, analysis.backward);
  release(graph);
  clock.lap("shard");

  SweptGraph swept = together(grid.sharers, [&] { return prepare(engine, shard, clock); });
  SweeperInputs inputs =
      attach_lists(engine, shard.vertices, std::move(swept), std::move(lists), analysis.sets);
  release(shard);

  const SweepSizes sizes = measure(engine, inputs);
  engine.workers = sizes.workers;
  engine.plan = plan_batches(sizes);
  grid.sharers.together([&] {
    engine.sweeper = std::make_unique<Sweeper>(grid.sharers, std::move(inputs), engine.plan);
  });
  clock.lap("upload");
  engine.phases = clock.phases();
  return engine;
}

}  // namespace sluice
