// One solve: measure every query, then stream the result out.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include "engine/engine.hpp"
#include "engine/list_pass.hpp"
#include "engine/measure_pass.hpp"
#include "engine/write_measures.hpp"
#include "model/digests.hpp"
#include "reduce/column_sums.hpp"
#include "sluice/error.hpp"

namespace sluice {
namespace {

std::uint64_t sum_of(const Communicator& ranks, std::span<const std::uint64_t> own) {
  return sum_over(ranks, std::accumulate(own.begin(), own.end(), std::uint64_t{0}));
}

[[noreturn]] void refuse_overflow(const std::string& sum, const std::string& channel) {
  throw Error(Fault::bad_input, fmt::format("{} in channel {:?} overflows a double", sum, channel),
              "Scale that channel's weights down.");
}

/// Collective. Refuses the first score that is not finite.
void check_scores(const Engine& engine, const Measures& measures, const QuerySource& source,
                  const Queries& queries) {
  const Communicator& world = engine.grid.world;
  const std::vector<std::string>& channels = engine.header.channels;
  const auto bad = std::find_if_not(measures.scores.begin(), measures.scores.end(),
                                    [](double score) { return std::isfinite(score); });
  std::vector<std::uint64_t> places;
  if (bad != measures.scores.end()) {
    places.push_back(measures.keepers.of(world.rank()).begin * channels.size() +
                     (bad - measures.scores.begin()));
  }
  places = all_gather<std::uint64_t>(world, places).items;
  const Range held = source.holders().of(world.rank());
  if (!places.empty() && held.contains(places[0] / channels.size())) {
    const std::string_view name = queries.names()[places[0] / channels.size() - held.begin];
    refuse_overflow(fmt::format("the score of query {:?}", name),
                    channels[places[0] % channels.size()]);
  }
}

std::uint64_t longest_of(const Names& names) {
  std::size_t longest = 0;
  for (std::size_t i = 0; i < names.size(); ++i) longest = std::max(longest, names[i].size());
  return longest;
}

/// Collective.
ResultHeader complete_header(const Engine& engine, const Queries& queries,
                             const Measures& measures) {
  const Communicator& world = engine.grid.world;
  ResultHeader header = engine.header;
  header.queries = measures.keepers.total();
  header.totals = reduce::column_sums(world, measures.scores, header.channels.size(), header.sum);
  for (std::size_t channel = 0; channel < header.totals.size(); ++channel) {
    if (!std::isfinite(header.totals[channel]))
      refuse_overflow("the total", header.channels[channel]);
  }
  std::uint64_t longest_name = longest_of(queries.names());
  for (std::size_t i = 0; i < engine.listings.size(); ++i) {
    const Listing& listing = engine.listings[i];
    longest_name = std::max(longest_name, longest_of(engine.names_of(listing)));
    (listing.has_every_vertex() ? header.sets : header.hits) =
        ListShape{listing.members, sum_of(world, measures.lengths[i])};
  }
  header.longest_name = max_over(world, longest_name);
  return header;
}

}  // namespace

SolveReport solve(const Engine& engine, const Queries& queries, ResultSink& sink,
                  const Progress& progress) {
  const Communicator& world = engine.grid.world;
  PhaseClock clock("digests", engine.phases);
  const auto workspace = engine.sweeper->use_workspace();
  const SweepCosts costs_before = engine.sweeper->costs();
  const auto progress_of = [&](std::size_t pass) {
    return [&, pass](double done) {
      if (!progress || !world.is_root()) return;
      progress((static_cast<double>(pass) + done) /
               static_cast<double>(1 + engine.listings.size()));
    };
  };

  const QuerySource source(engine, queries);
  if (source.holders().total() == 0) {
    throw Error(Fault::bad_input, "there are no queries", "Give at least one query.");
  }
  std::optional<PendingDigest> digest;  // with a journal, the engine has it already
  if (engine.journal == nullptr)
    digest.emplace(start_digest(*engine.vertices, queries, engine.every_vertex_digest));

  const Measures measures = measure_queries(engine, source, clock, progress_of(0));
  check_scores(engine, measures, source, queries);
  ResultHeader header = complete_header(engine, queries, measures);
  if (digest) header.digests.queries = digest->get();

  clock.enter("write");
  write_measures(world, header, queries, measures, sink);
  for (std::size_t i = 0; i < engine.listings.size(); ++i) {
    clock.enter("list");
    list_queries(engine, i, source, measures, sink, progress_of(1 + i));
  }

  clock.enter("write");
  SolveReport report;
  report.queries = header.queries;
  report.reached = sum_of(world, measures.reached);
  report.hits = header.hits ? header.hits->entries : 0;
  report.totals = header.totals;
  report.resumed = measures.resumed;
  report.summaries = engine.summaries;
  report.summary_rounds = engine.summary_rounds;
  report.layout = engine.layout;
  report.layout.memory = max_over(world, engine.layout.memory + engine.sweeper->added_bytes());
  report.layout.memory = std::min(report.layout.memory, report.layout.memory_budget);
  const SweepCosts costs = engine.sweeper->costs();
  report.work = costs.rows - costs_before.rows;
  report.rounds = costs.rounds - costs_before.rounds;
  report.bytes_sent = costs.bytes - costs_before.bytes;
  if (world.is_root()) sink.end();
  report.phases = clock.finish();
  return report;
}

}  // namespace sluice
