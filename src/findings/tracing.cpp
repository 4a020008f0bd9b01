#include "findings/tracing.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "findings/ranking.hpp"
#include "parallel/host_memory.hpp"
#include "verify/paths/witnesses.hpp"

namespace sluice::findings {
namespace {

// GitHub shows 1,000 steps and 100 locations of a result.
constexpr std::uint32_t most_paths = 3;
constexpr std::size_t most_steps = 1000 / most_paths;
constexpr std::size_t most_sources = 99;
/// Most edges make no step, so calls are folded only in a path of more.
constexpr std::uint64_t most_edges = 2000;

/// A path with more doubt than this decides a finding's threat only if it costs at most this much
/// more than the cheapest. In a large program, nearly every sink has some far-fetched path from the
/// network.
constexpr std::uint64_t slight_doubt = 25;

struct Standing {
  auto operator<=>(const Standing&) const = default;  // NOLINT(modernize-use-nullptr)

  bool is_coarse, is_far_fetched;
  unsigned harmlessness;
};

struct Trace {
  std::size_t source;
  std::vector<Step> steps;
  /// The less, the better it stands for its finding.
  Standing standing;
  std::uint64_t cost, doubt;
};

/// The paths of one finding, best first.
struct Traced {
  Candidate* candidate;
  std::vector<Trace> traces{};

  bool is_new(std::size_t source) const {
    return std::ranges::binary_search(candidate->new_sources, source);
  }
};

/// A path that follows the code comes first, however much shorter a coarse one would be.
constexpr std::uint32_t coarse_toll = ~std::uint32_t{0};

std::uint32_t toll_of(const SourceMap& map, VertexId vertex) {
  if (is_coarse(map, map.vertices[vertex])) return coarse_toll;
  const auto doubt = map.doubts.find(vertex);
  return doubt == map.doubts.end() ? 0 : doubt->second;
}

/// For the paths to several copies of a sink, which the search has not compared.
void keep_cheapest_of_each_source(std::vector<Trace>& traces) {
  std::ranges::stable_sort(traces, {}, &Trace::cost);
  std::set<std::size_t> seen;
  for (Trace& trace : std::exchange(traces, {})) {
    if (seen.insert(trace.source).second) traces.push_back(std::move(trace));
  }
}

/// Moves the cheapest path of each threat to the front, and orders those by how much they matter.
void put_threats_first(std::vector<Trace>& cheapest_first) {
  for (Trace& trace : cheapest_first) {
    trace.standing.is_far_fetched =
        !trace.standing.is_coarse && trace.doubt > slight_doubt &&
        trace.cost > verify::saturating_sum(cheapest_first.front().cost, slight_doubt);
  }
  std::set<unsigned> seen;
  auto end = cheapest_first.begin();
  for (auto trace = end; trace != cheapest_first.end(); ++trace) {
    if (!seen.insert(trace->standing.harmlessness).second) continue;
    std::rotate(end++, trace, trace + 1);
  }
  std::ranges::sort(cheapest_first.begin(), end, {}, &Trace::standing);
}

class Tracer {
 public:
  Tracer(const GraphPart& part, const SourceMap& map, const ShownNames& names,
         std::span<const Source> sources, const Analysis& analysis)
      : part_(part), map_(map), names_(names), sources_(sources), matching_(analysis.matching) {
    for (const Index barrier : part.numbers_of(analysis.barriers)) barriers_.push_back(barrier);
    tolls_.reserve(part.vertices.size());
    for (const Index vertex : part.vertices) tolls_.push_back(toll_of(map, vertex));
    for (const Source& source : sources) {
      groups_.push_back(static_cast<std::uint8_t>(1U << harmlessness_of(source.threat)));
    }
  }

  /// Adds to each the `count` cheapest paths from the `chosen` sources, and the cheapest of each
  /// threat among them.
  void add_paths(std::span<Traced* const> findings, const std::vector<bool>& chosen, Index count);

 private:
  Trace trace_of(const verify::PathTable& paths, Index path) const;

  const GraphPart& part_;
  const SourceMap& map_;
  const ShownNames& names_;
  std::span<const Source> sources_;
  Matching matching_;
  std::vector<VertexId> barriers_;
  std::vector<std::uint32_t> tolls_;
  std::vector<std::uint8_t> groups_;
  verify::Distances distances_{part_.graph};
};

Trace Tracer::trace_of(const verify::PathTable& paths, Index path) const {
  auto [source, seed, witness] =
      verify::Witnesses(part_.graph, names_.sites()).of(paths, path, most_edges);
  for (WitnessEdge& edge : witness.edges) {
    edge.from = part_.vertices[edge.from];
    edge.to = part_.vertices[edge.to];
  }
  const verify::ChosenPath& whole = paths[path];  // the witness lacks what is in folded calls
  return {source,
          steps_of(names_, map_, part_.vertices[seed], witness, most_steps),
          {whole.highest_toll == coarse_toll, false, harmlessness_of(sources_[source].threat)},
          verify::saturating_sum(whole.arcs, whole.tolls),
          whole.tolls};
}

void Tracer::add_paths(std::span<Traced* const> findings, const std::vector<bool>& chosen,
                       Index count) {
  verify::Origins origins(sources_.size());
  for (std::size_t source = 0; source < origins.size(); ++source) {
    if (chosen[source]) origins[source] = part_.numbers_of(sources_[source].seeds);
  }
  std::vector<VertexId> sinks;
  for (const Traced* traced : findings) {
    for (const VertexId copy : traced->candidate->sinks) sinks.push_back(copy);
  }
  const std::vector<Index> goals = part_.numbers_of(sinks);

  distances_.restart(goals, barriers_);
  distances_.widen(uncountable);  // the search that follows costs far more
  return_freed_memory();          // of the search for callers, or the last one for paths
  const verify::Nearest found = verify::find_nearest(part_.graph, distances_, matching_, origins,
                                                     goals, count, tolls_, groups_);
  auto paths = found.by_goal.begin();
  for (Traced* traced : findings) {
    const std::size_t copies = traced->candidate->sinks.size();
    std::vector<Trace> traces;
    for (std::size_t copy = 0; copy < copies; ++copy) {
      for (const Index path : *paths++) traces.push_back(trace_of(found.paths, path));
    }
    if (copies > 1) keep_cheapest_of_each_source(traces);
    put_threats_first(traces);
    for (Trace& trace : traces) traced->traces.push_back(std::move(trace));
  }
}

/// Makes the first path from a new source the second of all, or the first if it is of the same
/// kind. False if there should be one and is none.
bool promote_new_path(Traced& traced) {
  if (traced.candidate->new_sources.empty()) return true;
  std::vector<Trace>& traces = traced.traces;
  const auto fresh =
      std::ranges::find_if(traces, [&](const Trace& trace) { return traced.is_new(trace.source); });
  if (fresh == traces.end()) return false;
  const bool is_as_good = fresh->standing == traces.front().standing;
  std::rotate(traces.begin() + (is_as_good ? 0 : 1), fresh, fresh + 1);
  return true;
}

/// One search serves all the findings that agree on which sources are new, as most do.
void add_new_paths(Tracer& tracer, std::vector<Traced*> waiting, std::size_t source_count) {
  while (!waiting.empty()) {
    std::vector<bool> is_new(source_count), is_old(source_count);
    std::vector<Traced*> agreed;
    for (Traced* traced : std::exchange(waiting, {})) {
      const std::vector<std::size_t>& own = traced->candidate->sources;
      const auto disagrees = [&](std::size_t source) -> bool {
        return (traced->is_new(source) ? is_old : is_new)[source];
      };
      if (std::ranges::any_of(own, disagrees)) {
        waiting.push_back(traced);
        continue;
      }
      for (const std::size_t source : own)
        (traced->is_new(source) ? is_new : is_old)[source] = true;
      agreed.push_back(traced);
    }
    tracer.add_paths(agreed, is_new, 1);
  }
}

bool fits_result(const Traced& traced) {
  const std::vector<std::size_t>& own = traced.candidate->sources;
  return traced.traces.size() >= std::min<std::size_t>(most_paths, own.size()) &&
         std::ranges::all_of(traced.traces, [&](const Trace& trace) {
           return std::ranges::find(own, trace.source) != own.end();
         });
}

void describe(Traced& traced, std::span<const Source> sources) {
  Finding& finding = traced.candidate->finding;
  const Trace& first = traced.traces.front();
  finding.first_source = sources[first.source].step;
  finding.threat = sources[first.source].threat;
  finding.is_coarse = first.standing.is_coarse;
  if (finding.is_coarse) finding.message += ", only through shared memory";

  const auto is_new = [&](std::size_t source) { return traced.is_new(source); };
  std::vector<std::size_t> listed, others = traced.candidate->sources;
  for (Trace& trace : traced.traces) {
    if (listed.size() == most_paths) break;
    listed.push_back(trace.source);
    std::erase(others, trace.source);
    finding.paths.push_back(std::move(trace.steps));
  }
  std::stable_partition(others.begin(), others.end(), is_new);
  others.resize(std::min(others.size(), most_sources - most_paths));
  for (const std::size_t source : others) {
    listed.push_back(source);
    finding.more_sources.push_back(sources[source].step);
  }
  std::stable_partition(listed.begin(), listed.end(), is_new);
  for (const std::size_t source : listed) finding.listed_sources.push_back(sources[source].step);
  finding.listed_new_sources = std::ranges::count_if(listed, is_new);
}

}  // namespace

bool trace_findings(std::span<Candidate* const> candidates, const GraphPart& part,
                    const SourceMap& map, const ShownNames& names, std::span<const Source> sources,
                    const Analysis& analysis) {
  std::vector<Traced> findings;
  for (Candidate* candidate : candidates) findings.push_back({candidate});
  std::vector<Traced*> wanted;
  wanted.reserve(findings.size());
  for (Traced& traced : findings) wanted.push_back(&traced);
  std::vector<bool> is_selected;
  for (const Source& source : sources) is_selected.push_back(source.is_selected);

  Tracer tracer(part, map, names, sources, analysis);
  tracer.add_paths(wanted, is_selected, most_paths);
  if (!std::ranges::all_of(findings, fits_result)) return false;
  std::erase_if(wanted, [](Traced* traced) { return promote_new_path(*traced); });
  add_new_paths(tracer, wanted, sources.size());
  for (Traced* traced : wanted) {
    if (!fits_result(*traced) || !promote_new_path(*traced)) return false;
  }
  for (Traced& traced : findings) describe(traced, sources);
  return true;
}

}  // namespace sluice::findings
