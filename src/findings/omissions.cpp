#include "findings/omissions.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "io/print/wording.hpp"

namespace sluice::findings {
namespace {

using Vertices = std::span<const VertexId>;

std::size_t count_missing(Vertices all, Vertices chosen) {
  std::vector<VertexId> sorted(chosen.begin(), chosen.end());
  std::ranges::sort(sorted);
  return std::ranges::count_if(
      all, [&](VertexId one) { return !std::ranges::binary_search(sorted, one); });
}

}  // namespace

std::vector<std::string> describe_omissions(const Graph& graph, const Hits& hits) {
  std::vector<std::string> omissions;
  const auto note_missing = [&](const char* flag, Vertices all, Vertices chosen, const char* one,
                                const char* many) {
    if (const std::size_t missing = count_missing(all, chosen); missing > 0) {
      omissions.push_back(fmt::format("The solve's {} left out {} of the graph's {}.", flag,
                                      grouped(missing), counted(all.size(), one, many)));
    }
  };
  note_missing("--queries", Queries::of_sources(graph).all_seeds(), hits.sources.all_seeds(),
               "source", "sources");
  note_missing("--sinks", graph.sinks(), hits.sinks, "sink", "sinks");
  if (!hits.analysis.barriers.empty()) {
    omissions.emplace_back("The solve's --barriers left out every flow that passes one of them.");
  }
  if (hits.analysis.matching == Matching::realizable) {
    omissions.emplace_back(
        "The solve's --matching realizable left out flows that return from the source's function.");
  } else if (hits.analysis.matching == Matching::same_level) {
    omissions.emplace_back(
        "The solve's --matching same-level left out flows that end outside the source's function.");
  }
  return omissions;
}

}  // namespace sluice::findings
