#include "engine/preparation.hpp"

#include <algorithm>
#include <utility>

#include "engine/saved_summaries.hpp"
#include "kernels/sweeper_inputs.hpp"
#include "parallel/host_memory.hpp"
#include "prepare/forest.hpp"
#include "prepare/hubs.hpp"
#include "summaries/summaries.hpp"

namespace sluice {
namespace {

/// The steps, and what they have measured of this rank's shard.
class Preparation {
 public:
  Preparation(Engine& engine, const Planner& planner, PhaseClock& clock, const Shard& shard)
      : engine_(engine), grid_(engine.grid), planner_(planner), clock_(clock) {
    const LocalIds& vertices = shard.vertices;
    const std::uint64_t edges =
        shard.flows.size() + shard.jumps.size() + shard.calls.size() + shard.returns.size();
    sizes_ = estimate_shard(planner.problem(), grid_.graph_shards(), vertices.owned(), edges,
                            vertices.size() - vertices.owned());
    sizes_.search_bytes = 0;
  }

  /// Takes the summaries from the journal, or finds and saves them.
  Bridges summarise(Shard& shard, Gates& gates) {
    std::optional<Bridges> bridges;
    if (engine_.journal != nullptr) bridges = load_summaries(engine_, shard.vertices);
    const bool is_new = !bridges;
    grid_.among_sharers([&] {
      gates = find_gates(shard);
      sizes_.gates = gates.count();
      sizes_.gate_flows = gates.flows.items.size();
      sizes_.flow_suspects = gates.suspects;
      if (is_new) {
        Summaries found = find_summaries(grid_.sharers, shard, gates, [&](double bytes) {
          sizes_.search_bytes = std::max(sizes_.search_bytes, static_cast<std::uint64_t>(bytes));
          planner_.check_present_memory(grid_.graph_shards(), sizes_);
        });
        most_search_bytes_ = static_cast<std::uint64_t>(found.most_bytes);
        bridges = std::move(found.bridges);
      }
      sizes_.bridge_ends = bridges->end_count();
      planner_.check_present_memory(grid_.graph_shards(), sizes_);
      engine_.summaries = sum_over(grid_.sharers, bridges->edge_count());
    });
    return_freed_memory();
    clock_.lap("summaries");
    if (engine_.journal != nullptr && is_new) {
      save_summaries(engine_, shard.vertices, *bridges);
      clock_.lap("checkpoint");
    }
    return std::move(*bridges);
  }

  /// Empties the shard's lists of edges.
  LayeredGraph layer(Shard& shard) {
    Gates gates;
    Bridges bridges;
    if (planner_.problem().needs_summaries) bridges = summarise(shard, gates);
    LayeredGraph layered =
        make_layers(shard, gates, bridges, engine_.header.matching, planner_.problem().can_rise);
    shard = {std::move(shard.vertices), {}, {}, {}, {}};
    sizes_.ghosts = layered.nodes.ghosts;
    sizes_.nodes = layered.successors.rows();
    sizes_.node_edges = layered.successors.items.size();
    planner_.check_present_memory(grid_.graph_shards(), sizes_);
    return layered;
  }

  /// Finds the rows of the sinks, the sets' members and the weights.
  SweeperInputs attach_lists(const LocalIds& vertices, const RowNumbers& rows, const Lists& lists,
                             bool sets) {
    SweeperInputs inputs;
    inputs.sum = engine_.header.sum;
    inputs.channels = lists.weights.channels.size();
    inputs.first_listing_is_counted = lists.sinks.has_value();
    const bool has_lists = lists.sinks || sets || inputs.channels > 0;
    const Mirrored<Index> row_of(slice(rows.of_node, 0, has_lists ? vertices.owned() : 0));
    const AnswerRows answers{grid_, engine_.placement, vertices, row_of.to_host()};

    const auto watch = [&](const ListedVertices& listed, Listing listing) {
      Watch members = make_watch(answers, listed);
      listing.members = listed.places.total();
      listing.places = std::move(members.places);
      engine_.listings.push_back(std::move(listing));
      inputs.listed_rows.push_back(std::move(members.rows));
    };
    if (lists.sinks) {
      watch(*lists.sinks, {NameColumn::sinks, IntegerColumn::hit_offsets, IntegerColumn::hit_sinks,
                           engine_.vertices->names_here(lists.sinks->own)});
    }
    if (sets) {
      watch(list_every_vertex(*engine_.vertices),
            {NameColumn::vertices, IntegerColumn::set_offsets, IntegerColumn::set_vertices});
    }
    inputs.weighted =
        deal_chunks(answers, lists.weights, inputs.sum.chunk, Index(rows.in_graph_order.size()));

    sizes_.members = inputs.weighted.rows.size();
    for (const Buffer<Index>& listed : inputs.listed_rows)
      sizes_.members = std::max(sizes_.members, listed.size());
    return inputs;
  }

  /// From the layered graph to the one that is swept, and the order of its rows.
  SweeperInputs arrange(const LocalIds& vertices, LayeredGraph layered, Lists lists, bool sets) {
    const RowNumbers rows = number_rows(layered);
    sizes_.node_suspects = rows.suspects;
    SweeperInputs inputs = attach_lists(vertices, rows, lists, sets);
    release(lists);
    grid_.among_sharers([&] {
      inputs.condensed = condense(grid_.sharers, vertices, layered, rows, inputs.weighted.mirrors);
      layered.successors = {};
      clock_.lap("condense");
      if (grid_.graph_shards() > 1) find_hubs(grid_.sharers, inputs.condensed, engine_.order);
      inputs.hubs = engine_.order.hubs.rows;
      order_rows(inputs.condensed, layered.nodes, rows,
                 engine_.header.matching == Matching::partially_balanced, engine_.order);
    });
    const SweptGraph& graph = inputs.condensed.graph;
    sizes_.rows = graph.rows();
    sizes_.row_edges = graph.successors.items.size();
    // Every row past the first level has one edge into it that meets no other.
    const std::uint64_t entered =
        rows.in_graph_order.size() - inputs.condensed.levels.first_width();
    sizes_.merges = std::min(sizes_.row_edges - entered, sizes_.row_edges / 2);
    sizes_.ghost_rows = graph.rows() - graph.inner_rows();
    return inputs;
  }

  /// Plans for the largest of each size on any rank, but sizes the scratch for this one's shard.
  void plan() const {
    ShardSizes largest = largest_over(grid_.world, sizes_), at_worst = largest;
    at_worst.search_bytes =
        std::max(largest.search_bytes, max_over(grid_.world, most_search_bytes_));
    const Plan plan = planner_.make_plan(grid_.graph_shards(), largest, at_worst);
    engine_.layout = layout_of(plan, planner_.machine());
    engine_.plan = plan.batch;
    engine_.plan.scratch.rows = sizes_.rows;
    engine_.plan.scratch.members = sizes_.members;
    if (engine_.tuning.adjust_plan) engine_.tuning.adjust_plan(engine_.plan);
  }

 private:
  Engine& engine_;
  const Grid& grid_;
  const Planner& planner_;
  PhaseClock& clock_;
  ShardSizes sizes_;
  std::uint64_t most_search_bytes_ = 0;
};

}  // namespace

void prepare(Engine& engine, Shard shard, Lists lists, bool sets, const Planner& planner,
             PhaseClock& clock) {
  Preparation steps(engine, planner, clock, shard);
  LayeredGraph layered = steps.layer(shard);
  SweeperInputs inputs = steps.arrange(shard.vertices, std::move(layered), std::move(lists), sets);
  release(shard);
  steps.plan();
  engine.grid.among_sharers([&] {
    engine.sweeper = std::make_unique<Sweeper>(engine.grid.sharers, std::move(inputs), engine.plan);
  });
  clock.lap("order");
}

}  // namespace sluice
