// A rank first puts its own names and edges in order, which on one rank is the canonical form. On
// several, each rank's edges then go to their owners in whole stretches, and are merged there.
#include "model/graph_draft.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "model/edge_buckets.hpp"
#include "model/listed_vertices.hpp"
#include "model/number_names.hpp"
#include "parallel/host_memory.hpp"
#include "support/release.hpp"

namespace sluice {
namespace {

constexpr std::size_t first_chunk_edges = std::size_t{1} << 10;
/// An allocator maps an array of this size on its own, and so gives it back when it is freed.
constexpr std::size_t largest_chunk_edges = (std::size_t{32} << 20) / sizeof(DraftEdge);
constexpr std::size_t edges_per_task = std::size_t{1} << 18;

/// The ids of the vertices, or of the sites, that the drafts mention.
struct Numbering {
  /// Collective.
  Numbering(const Communicator& ranks, std::span<GraphDraft> drafts, NameSet GraphDraft::*names)
      : places(sets_of(drafts, names)), numbered(number_names(ranks, places.take_names())) {}

  static std::vector<NameSet*> sets_of(std::span<GraphDraft> drafts, NameSet GraphDraft::*names) {
    std::vector<NameSet*> sets;
    for (GraphDraft& draft : drafts) sets.push_back(&(draft.*names));
    return sets;
  }

  std::uint64_t id_of(std::size_t draft, Mention mention) const {
    return numbered.id_of(places.place_of(draft, mention));
  }

  NameUnion places;
  NumberedNames numbered;
};

/// This rank's distinct edges, in order. The drafts' own are freed.
Buffer<Edge> sort_drafted(std::span<GraphDraft> drafts, const Numbering& vertices,
                          const Numbering& sites) {
  struct Piece {
    std::size_t draft;
    std::span<const DraftEdge> edges;
  };
  std::vector<Piece> pieces;
  std::uint64_t count = 0;
  for (std::size_t draft = 0; draft < drafts.size(); ++draft) {
    for (std::span<const DraftEdge> rest : drafts[draft].edges) {
      for (count += rest.size(); !rest.empty(); rest = rest.subspan(pieces.back().edges.size())) {
        pieces.push_back({draft, rest.first(std::min(rest.size(), edges_per_task))});
      }
    }
  }
  const auto key_in = [&](std::size_t draft) {
    return
        [&, draft](const DraftEdge& edge) { return vertices.places.stem_place(draft, edge.from); };
  };

  EdgeBuckets buckets(pieces.size(), count, vertices.places.size());
  for_each_task(pieces.size(), [&](std::size_t piece) {
    buckets.count(piece, pieces[piece].edges, key_in(pieces[piece].draft));
  });
  buckets.make_room();
  for_each_task(pieces.size(), [&](std::size_t piece) {
    const std::size_t draft = pieces[piece].draft;
    buckets.deal(piece, pieces[piece].edges, key_in(draft), [&, draft](const DraftEdge& edge) {
      const std::uint64_t site = has_site(edge.kind) ? sites.id_of(draft, edge.site) : 0;
      return Edge{vertices.id_of(draft, edge.from), vertices.id_of(draft, edge.to),
                  Edge::label_of(edge.kind, site)};
    });
  });
  for_each_task(drafts.size(), [&](std::size_t draft) { release(drafts[draft].edges); });
  return buckets.take_sorted();
}

/// Collective. Moves each of this rank's sorted edges to the rank that has its first vertex.
Buffer<Edge> send_to_owners(const NameTable& vertices, Buffer<Edge> edges) {
  const Communicator& ranks = vertices.ranks();
  if (ranks.size() == 1) return edges;
  std::vector<std::span<const Edge>> outgoing;
  auto begin = edges.begin();
  for (int rank = 0; rank < ranks.size(); ++rank) {
    const VertexId next = vertices.blocks().of(rank).end;
    const auto end =
        std::partition_point(begin, edges.end(), [&](const Edge& it) { return it.from < next; });
    outgoing.emplace_back(std::exchange(begin, end), end);
  }
  Buffer<Edge> arrived;
  all_to_all_into(ranks, outgoing, [&](std::uint64_t count) {
    arrived.resize(count);
    return arrived.data();
  });
  release(edges);
  return sort_distinct(arrived, vertices.own_ids());
}

/// Collective. The sources or the sinks.
ListedVertices list_marked(std::span<GraphDraft> drafts, std::deque<Mention> GraphDraft::*marked,
                           const Numbering& vertices) {
  std::vector<VertexId> ids;
  for (std::size_t draft = 0; draft < drafts.size(); ++draft) {
    for (const Mention mention : std::exchange(drafts[draft].*marked, {})) {
      ids.push_back(vertices.id_of(draft, mention));
    }
  }
  return list_vertices(vertices.numbered.table, std::move(ids));
}

/// The drafted edges are alive first with the tables of names, and then with the sorted edges.
double peak_bytes(const Communicator& ranks, std::span<const GraphDraft> drafts,
                  const Numbering& vertices, const Numbering& sites) {
  constexpr double text_per_thread = 2 << 20;
  double edges = 0;
  for (const GraphDraft& draft : drafts) {
    for (const auto& chunk : draft.edges) edges += double(chunk.size());
  }
  // On several ranks, each has an id for every name that it has met.
  const double ids = ranks.size() == 1 ? 0 : 2 * sizeof(VertexId) * double(vertices.places.size());
  const double naming =
      sizeof(DraftEdge) * edges + vertices.places.peak_bytes() + sites.places.peak_bytes();
  const double sorting =
      (sizeof(Edge) + (ranks.size() == 1 ? sizeof(DraftEdge) : sizeof(Edge))) * edges;
  return std::max(naming + 2 * ids, sorting + ids / 2) + text_per_thread * double(drafts.size());
}

}  // namespace

void GraphDraft::add_chunk() {
  const std::size_t size =
      edges.empty() ? first_chunk_edges : std::min(2 * edges.back().size(), largest_chunk_edges);
  edges.emplace_back().reserve(size);
}

Graph build_graph(const Communicator& ranks, std::span<GraphDraft> drafts) {
  Numbering vertices(ranks, drafts, &GraphDraft::vertices);
  Numbering sites(ranks, drafts, &GraphDraft::sites);
  ListedVertices sources = list_marked(drafts, &GraphDraft::sources, vertices);
  ListedVertices sinks = list_marked(drafts, &GraphDraft::sinks, vertices);
  const auto peak = static_cast<std::uint64_t>(peak_bytes(ranks, drafts, vertices, sites));
  return_freed_memory();  // the hash tables and the sort's arrays, before the edges are held twice
  Buffer<Edge> edges = sort_drafted(drafts, vertices, sites);
  auto table = std::make_shared<const NameTable>(std::move(vertices.numbered.table));
  release(vertices);
  edges = send_to_owners(*table, std::move(edges));

  const std::uint64_t edge_count = sum_over(ranks, edges.size());
  return Graph(std::make_shared<const GraphData>(GraphData{std::move(table),
                                                           std::move(sites.numbered.table),
                                                           std::move(edges),
                                                           std::move(sources.own),
                                                           edge_count,
                                                           sources.places.total(),
                                                           std::move(sinks.own),
                                                           sinks.places.total(),
                                                           false,
                                                           {},
                                                           peak}));
}

}  // namespace sluice
