#include <algorithm>
#include <deque>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "model/graph_data.hpp"
#include "model/listed_vertices.hpp"
#include "model/name_interner.hpp"
#include "parallel/routing.hpp"
#include "sluice/error.hpp"
#include "sluice/graph.hpp"

namespace sluice {
namespace {

/// An edge by this rank's own numbering of names.
struct DraftEdge {
  Index from, to, site;
  EdgeKind kind;
};

Index intern_checked(NameInterner& interner, std::string_view name) {
  if (name.empty() || name.find('\0') != std::string_view::npos) {
    throw Error(Fault::bad_input, "a vertex or site has a name that is empty or holds NUL",
                "Name every vertex, and the site of every call and return, with text.");
  }
  return interner.intern(name);
}

/// Sorts edges that all start in `vertices`, and drops repeats.
std::vector<Edge> sort_distinct(std::deque<Edge> edges, Range vertices) {
  std::vector<std::uint64_t> next(vertices.size() + 1);
  for (const Edge& edge : edges) ++next[edge.from - vertices.begin + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Edge> sorted(edges.size());
  for (const Edge& edge : edges) sorted[next[edge.from - vertices.begin]++] = edge;
  release(edges);

  std::uint64_t begin = 0;
  for (const std::uint64_t end : next) {
    std::sort(sorted.data() + std::exchange(begin, end), sorted.data() + end,
              [](const Edge& a, const Edge& b) {
                return std::tie(a.to, a.label) < std::tie(b.to, b.label);
              });
  }
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  return sorted;
}

}  // namespace

struct GraphBuilder::Parts {
  NameInterner vertices, sites;
  std::deque<DraftEdge> edges;  // grows without a second copy, and shrinks as it is sent
  std::vector<VertexId> sources, sinks;
};

GraphBuilder::GraphBuilder() : parts_(std::make_unique<Parts>()) {}
GraphBuilder::~GraphBuilder() = default;
GraphBuilder::GraphBuilder(GraphBuilder&&) noexcept = default;
GraphBuilder& GraphBuilder::operator=(GraphBuilder&&) noexcept = default;

void GraphBuilder::add_edge(std::string_view from, std::string_view to, EdgeKind kind,
                            std::string_view site) {
  parts_->edges.push_back({intern_checked(parts_->vertices, from),
                           intern_checked(parts_->vertices, to),
                           has_site(kind) ? intern_checked(parts_->sites, site) : 0, kind});
}

void GraphBuilder::add_vertex(std::string_view vertex) { intern_checked(parts_->vertices, vertex); }

void GraphBuilder::add_source(std::string_view vertex) {
  parts_->sources.push_back(intern_checked(parts_->vertices, vertex));
}

void GraphBuilder::add_sink(std::string_view vertex) {
  parts_->sinks.push_back(intern_checked(parts_->vertices, vertex));
}

Graph GraphBuilder::build(const Communicator& ranks) && {
  const std::unique_ptr<Parts> parts = std::exchange(parts_, std::make_unique<Parts>());
  return together(ranks, [&] {
    NumberedNames vertices = number_names(ranks, std::move(parts->vertices).take_names());
    NumberedNames sites = number_names(ranks, std::move(parts->sites).take_names());
    const Blocks& blocks = vertices.table.blocks();

    std::deque<Edge> own_edges;
    in_pieces(ranks, parts->edges.size(), [&](Range piece) {
      std::vector<Edge> edges(piece.size());
      for (Edge& edge : edges) {
        const DraftEdge draft = parts->edges.front();
        parts->edges.pop_front();
        edge = {vertices.ids[draft.from], vertices.ids[draft.to],
                Edge::label_of(draft.kind, has_site(draft.kind) ? sites.ids[draft.site] : 0)};
      }
      const auto arrived =
          route(ranks, std::move(edges), [&](const Edge& edge) { return blocks.owner(edge.from); });
      own_edges.insert(own_edges.end(), arrived.items.begin(), arrived.items.end());
    });
    for (VertexId& source : parts->sources) source = vertices.ids[source];
    for (VertexId& sink : parts->sinks) sink = vertices.ids[sink];
    release(vertices.ids);

    std::vector<Edge> edges = sort_distinct(std::move(own_edges), vertices.table.own_ids());
    ListedVertices sources = list_vertices(vertices.table, std::move(parts->sources));
    ListedVertices sinks = list_vertices(vertices.table, std::move(parts->sinks));
    const std::uint64_t edge_count = sum_over(ranks, edges.size());
    return Graph(std::make_shared<const GraphData>(
        GraphData{std::make_shared<const NameTable>(std::move(vertices.table)),
                  std::move(sites.table), std::move(edges), std::move(sources.own), edge_count,
                  sources.places.total(), std::move(sinks.own), sinks.places.total()}));
  });
}

}  // namespace sluice
