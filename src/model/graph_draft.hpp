#pragma once

#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "model/graph_data.hpp"
#include "model/name_set.hpp"

namespace sluice {

struct DraftEdge {
  Mention from, to, site;
  EdgeKind kind;
};

/// What one thread has collected of a graph. Names are not empty, and hold no NUL. The alignment
/// keeps the drafts of two threads out of one cache line.
struct alignas(64) GraphDraft {
  void add_edge(std::string_view from, std::string_view to, EdgeKind kind, std::string_view site) {
    if (edges.empty() || edges.back().size() == edges.back().capacity()) add_chunk();
    DraftEdge& edge = edges.back().emplace_back();
    edge.kind = kind;
    vertices.add(from, edge.from);
    vertices.add(to, edge.to);
    if (has_site(kind)) sites.add(site, edge.site);
  }
  void add_vertex(std::string_view vertex) { vertices.add(vertex, unmarked.emplace_back()); }
  void add_source(std::string_view vertex) { vertices.add(vertex, sources.emplace_back()); }
  void add_sink(std::string_view vertex) { vertices.add(vertex, sinks.emplace_back()); }

  NameSet vertices, sites;
  // None of these moves an item as it grows, which the sets rely on.
  std::vector<std::vector<DraftEdge>> edges;  ///< in chunks
  std::deque<Mention> unmarked, sources, sinks;

 private:
  void add_chunk();
};

/// Collective. The union of all the ranks' drafts, which are used up. It uses all threads.
Graph build_graph(const Communicator& ranks, std::span<GraphDraft> drafts);

}  // namespace sluice
