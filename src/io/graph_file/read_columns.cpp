// Checksums find damage, but another program may have written the file, so every rule of GraphData
// is checked too. No message names an item, which would depend on which rank found the fault.
#include "io/graph_file/read_columns.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "io/graph_file/column.hpp"
#include "io/graph_file/layout.hpp"
#include "io/graph_file/stored_digests.hpp"
#include "parallel/routing.hpp"

namespace sluice::graph_file {
namespace {

/// Collective. Whether the ranks' `id(i)`, each for `i` below its `count`, include every id of
/// `table`. They are all in the table, or `no_vertex`.
template <class Id>
bool names_all(const NameTable& table, std::uint64_t count, Id id) {
  const Range own = table.own_ids();
  std::vector<bool> named(own.size());
  in_pieces(table.ranks(), count, [&](Range piece) {
    std::vector<std::uint64_t> ids;
    for (std::uint64_t i = piece.begin; i < piece.end; ++i) ids.push_back(id(i));
    std::erase(ids, no_vertex);
    const auto arrived = route(table.ranks(), std::move(ids),
                               [&](std::uint64_t one) { return table.blocks().owner(one); });
    for (const std::uint64_t one : arrived.items) named[one - own.begin] = true;
  });
  return std::find(named.begin(), named.end(), false) == named.end();
}

/// The member functions are collective.
class Reader {
 public:
  Reader(const hdf5::File& file, const Communicator& ranks) : file_(file), ranks_(ranks) {}

  NameTable names(NamePaths paths) const {
    ColumnReader bytes = open(paths.bytes);
    Rows rows(open(paths.offsets), bytes.size());
    const Range own = Blocks::even(rows.size(), ranks_.size()).of(ranks_.rank());
    Names names;
    std::string name, previous;
    // Starting one name early checks the order across ranks.
    for (std::uint64_t id = own.begin == 0 ? 0 : own.begin - 1; id < own.end; ++id) {
      const Range text = rows.items_of({id, id + 1});
      name.resize(text.size());
      for (std::uint64_t i = 0; i < text.size(); ++i) {
        const std::uint64_t byte = bytes[text.begin + i];
        bytes.require(byte != 0 && byte <= 0xff, "has a NUL, or a value that is no byte");
        name[i] = static_cast<char>(byte);
      }
      bytes.require(in_vertex_order(previous, name),
                    "has a name that is empty, repeated or not in vertex order");
      if (own.contains(id)) names.push_back(name);
      previous.swap(name);
    }
    return {ranks_, std::move(names)};
  }

  Buffer<Edge> edges(const NameTable& vertices, const NameTable& sites) const {
    ColumnReader to = open(edge_to_path);
    ColumnReader kinds = open(edge_kind_path, to.size());
    ColumnReader site_ids = open(edge_site_path, to.size());
    Rows rows(open(edge_offsets_path, vertices.size() + 1), to.size());
    const Range own = vertices.own_ids();
    Buffer<Edge> edges;
    edges.reserve(rows.items_of(own).size());
    for (VertexId from = own.begin; from < own.end; ++from) {
      const Range row = rows.items_of({from, from + 1});
      for (std::uint64_t i = row.begin; i < row.end; ++i) {
        to.require(to[i] < vertices.size(), "has a value that is no vertex");
        kinds.require(kinds[i] <= static_cast<std::uint8_t>(EdgeKind::jump), "has an unknown kind");
        const auto kind = static_cast<EdgeKind>(kinds[i]);
        site_ids.require(site_ids[i] < (has_site(kind) ? sites.size() : 1),
                         "has a value that is no site, or is not 0 for a flow or jump");
        const Edge edge{from, to[i], Edge::label_of(kind, site_ids[i])};
        to.require(i == row.begin || std::tie(edges.back().to, edges.back().label) <
                                         std::tie(edge.to, edge.label),
                   "has an edge that is repeated or not in order");
        edges.push_back(edge);
      }
    }
    const auto site_of = [&](std::uint64_t i) {
      return has_site(edges[i].kind()) ? edges[i].site() : no_vertex;
    };
    site_ids.require(names_all(sites, edges.size(), site_of), "leaves a site unused");
    return edges;
  }

  /// The sources or the sinks.
  std::vector<VertexId> marked(const char* path, const NameTable& vertices) const {
    ColumnReader is_marked = open(path, vertices.size());
    const Range own = vertices.own_ids();
    std::vector<VertexId> marked;
    for (VertexId vertex = own.begin; vertex < own.end; ++vertex) {
      is_marked.require(is_marked[vertex] <= 1, "has a value that is neither 0 nor 1");
      if (is_marked[vertex] == 1) marked.push_back(vertex);
    }
    return marked;
  }

  /// Whether any rank's copy has this optional part.
  bool has(const char* path) const { return max_over(ranks_, file_.has(path) ? 1 : 0) != 0; }

  std::vector<std::uint64_t> slots(const NameTable& vertices) const {
    constexpr const char* fault = "is not a permutation of the vertices";
    ColumnReader column = open(slot_path, vertices.size());
    const Range own = vertices.own_ids();
    std::vector<std::uint64_t> slots(own.size());
    for (std::uint64_t i = 0; i < own.size(); ++i) {
      slots[i] = column[own.begin + i];
      column.require(slots[i] < vertices.size(), fault);
    }
    column.require(names_all(vertices, slots.size(), [&](auto i) { return slots[i]; }), fault);
    return slots;
  }

 private:
  ColumnReader open(const char* path) const {
    ColumnReader column(file_, path);
    // Copies on the machines' own disks may be stale, and would mix into a graph that nobody made.
    const std::uint64_t fingerprint = column.fingerprint();
    column.require(max_over(ranks_, fingerprint) == fingerprint, "differs from rank to rank");
    return column;
  }

  ColumnReader open(const char* path, std::uint64_t size) const {
    ColumnReader column = open(path);
    column.require(column.size() == size, "has the wrong length");
    return column;
  }

  const hdf5::File& file_;
  const Communicator& ranks_;
};

}  // namespace

GraphData read_columns(hdf5::File& file, const Communicator& ranks) {
  const Reader reader(file, ranks);
  // Names come first: they grow by copying, which later would raise the peak of memory.
  const auto vertices = std::make_shared<const NameTable>(reader.names(vertex_names));
  GraphData graph{vertices, reader.names(site_names), {}, reader.marked(is_source_path, *vertices)};
  graph.edges = reader.edges(*vertices, graph.sites);
  graph.edge_count = sum_over(ranks, graph.edges.size());
  graph.source_count = sum_over(ranks, graph.sources.size());
  if (reader.has(is_sink_path)) graph.sinks = reader.marked(is_sink_path, *vertices);
  graph.sink_count = sum_over(ranks, graph.sinks.size());
  graph.has_slots = reader.has(partition_group);
  if (graph.has_slots) graph.slots = reader.slots(*vertices);
  const std::optional<StoredDigests> digests = read_digests(file);
  if (max_over(ranks, digests ? 0 : 1) == 0 && digests) graph.stored = *digests;
  return graph;
}

}  // namespace sluice::graph_file
