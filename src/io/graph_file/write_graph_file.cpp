// The ranks stream one column after another to rank 0, which never holds more than a piece of any.
#include <functional>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "graph/partition.hpp"
#include "io/files/staged_file.hpp"
#include "io/graph_file/column.hpp"
#include "io/graph_file/graph_writer.hpp"
#include "io/graph_file/layout.hpp"
#include "io/graph_file/source_map_columns.hpp"
#include "io/graph_file/stored_digests.hpp"
#include "model/digests.hpp"
#include "model/name_exchange.hpp"
#include "parallel/routing.hpp"
#include "sluice/graph_file.hpp"

namespace sluice {
namespace graph_file {
namespace {

/// The most graph shards that the stored order is made for. More shards also work, but cut more
/// edges.
constexpr int most_shards = 1024;
/// One process holds a whole source map, so its graph needs no more, and is ordered much sooner.
constexpr int most_shards_with_map = 64;

/// Collective. Where rows start, given where each of this rank's `rows` ends among its `items`.
Column offsets_column(const Communicator& ranks, const char* path, std::uint64_t rows,
                      std::uint64_t items, std::function<std::uint64_t(std::uint64_t)> end_of) {
  const Blocks blocks = Blocks::of_sizes(ranks, items);
  const std::uint64_t before = blocks.of(ranks.rank()).begin;
  const std::uint64_t zeros = ranks.is_root() ? 1 : 0;
  return {path, blocks.total(), zeros + rows, [=, end_of = std::move(end_of)](std::uint64_t i) {
            return i < zeros ? 0 : before + end_of(i - zeros);
          }};
}

void add_names(std::vector<Column>& columns, const Communicator& ranks, NamePaths paths,
               const Names& names) {
  const std::string_view bytes = names.bytes();
  columns.push_back(offsets_column(ranks, paths.offsets, names.size(), bytes.size(),
                                   [&names, end = std::uint64_t{0}](std::uint64_t i) mutable {
                                     return end += names[i].size();
                                   }));
  columns.push_back({paths.bytes, 0xff, bytes.size(),
                     [bytes](std::uint64_t i) { return static_cast<unsigned char>(bytes[i]); }});
}

/// 1 for each of this rank's vertices that is among `marked`, which ascend.
Column marks_column(const char* path, Range own, std::span<const VertexId> marked) {
  return {path, 1, own.size(), [own, left = marked](std::uint64_t i) mutable {
            const bool found = !left.empty() && left.front() == own.begin + i;
            if (found) left = left.subspan(1);
            return found;
          }};
}

/// Collective.
std::vector<Column> columns_of(const GraphData& graph, std::span<const Slot> slots) {
  const NameTable& vertices = *graph.vertices;
  const Range own = vertices.own_ids();
  const std::span edges(graph.edges.get());
  const auto end_of_edges = [own, edges, end = std::uint64_t{0}](std::uint64_t i) mutable {
    while (end < edges.size() && edges[end].from == own.begin + i) ++end;
    return end;
  };
  const auto kind = [edges](std::uint64_t i) { return static_cast<std::uint8_t>(edges[i].kind()); };

  std::vector<Column> columns{
      offsets_column(vertices.ranks(), edge_offsets_path, own.size(), edges.size(), end_of_edges),
      {edge_to_path, vertices.size(), edges.size(), [edges](auto i) { return edges[i].to; }},
      {edge_kind_path, static_cast<std::uint8_t>(EdgeKind::jump), edges.size(), kind},
      {edge_site_path, graph.sites.size(), edges.size(),
       [edges](auto i) { return edges[i].site(); }},
      marks_column(is_source_path, own, graph.sources),
      {slot_path, vertices.size(), own.size(), [slots](auto i) { return slots[i]; }}};
  const Communicator& ranks = vertices.ranks();
  add_names(columns, ranks, vertex_names, vertices.own_names());
  add_names(columns, ranks, site_names, graph.sites.own_names());
  if (graph.labels.size() != 0) {
    static const Names none;
    add_names(columns, ranks, label_names, ranks.is_root() ? graph.labels : none);
    columns.push_back({edge_label_path, graph.labels.size(), edges.size(),
                       [edges](auto i) { return edges[i].tag(); }});
  }
  if (graph.sink_count != 0) columns.push_back(marks_column(is_sink_path, own, graph.sinks));
  return columns;
}

/// Collective. Only rank 0 has the file.
void write_column(const Communicator& ranks, std::optional<hdf5::File>& file,
                  const Column& column) {
  const std::uint64_t size = sum_over(ranks, column.own_size);
  std::optional<ColumnWriter> writer;
  if (file) writer.emplace(*file, column.path, size, width_for(column.bound));
  std::vector<std::uint64_t> items;
  in_turns(ranks, column.own_size, [&](Range piece) {
    items.resize(piece.size());
    for (std::uint64_t i = 0; i < piece.size(); ++i) items[i] = column.item(piece.begin + i);
    const auto arrived = gather<std::uint64_t>(ranks, items);
    if (writer) writer->append(arrived.items);
  });
}

/// Collective. Rank 0 calls `write_more` last.
void write_columns(const Communicator& ranks, std::span<const Column> columns,
                   std::uint64_t version, const std::function<void(hdf5::File&)>& write_more,
                   const std::filesystem::path& target) {
  std::uint64_t bytes = 0;
  for (const Column& column : columns) bytes += column.own_size * width_for(column.bound);
  bytes = sum_over(ranks, bytes);

  std::optional<StagedFile> staged;
  std::optional<hdf5::File> file;
  if (ranks.is_root()) {
    file = hdf5::File::create(staged.emplace(target).path());
    staged->reserve(bytes);
    file->set_attribute("/", "format", format_name);
    file->set_attribute("/", "format_version", version);
  }
  for (const Column& column : columns) write_column(ranks, file, column);
  if (!ranks.is_root()) return;
  write_more(*file);
  file->close();
  staged->sync();
  staged->commit();
}

/// Collective. Checks rank 0's map, and gives that rank the names of all the sites.
Names sites_for(const SourceMap* map, const GraphData& graph) {
  if (const char* fault = map != nullptr ? fault_of(*map, graph.vertices->size()) : nullptr) {
    throw Error(Fault::bad_input, fmt::format("the source map {}", fault),
                "Fill it in as sluice/source_map.hpp says.");
  }
  Names sites;
  stream_to_root(graph.sites.ranks(), graph.sites.own_names(),
                 [&](const Names& piece) { sites.append(piece); });
  return sites;
}

}  // namespace

void write_file(const Graph& graph, const Extras& extras, const std::filesystem::path& file) {
  const Communicator& ranks = graph.communicator();
  const GraphData& data = graph.data();
  ranks.together([&] {
    const bool has_map = max_over(ranks, extras.map != nullptr ? 1 : 0) != 0;
    const Names sites = has_map ? sites_for(extras.map, data) : Names();
    const StoredDigests digests{digest_of(data),
                                digest_of(*data.vertices, Queries::of_every_vertex(graph))};
    const auto write_rest = [&](hdf5::File& open) {
      write_digests(open, digests);
      if (extras.map != nullptr) write_source_map_columns(open, *extras.map, sites);
      if (extras.write_attributes) extras.write_attributes(open, digests);
    };
    const int shards = has_map ? most_shards_with_map : most_shards;
    const auto computed = data.has_slots ? std::vector<Slot>() : partition_order(data, shards);
    std::vector<Column> columns = columns_of(data, data.has_slots ? data.slots.get() : computed);
    columns.insert(columns.end(), extras.columns.begin(), extras.columns.end());
    try {
      write_columns(ranks, columns, data.labels.size() == 0 ? plain_version : labelled_version,
                    write_rest, file);
    } catch (const hdf5::Failure& failure) {
      if (failure.system_error != 0) throw write_error(file, failure.system_error);
      throw Error(Fault::out_of_resource,
                  fmt::format("cannot write {}: {}", file.string(), failure.what()),
                  "Check the disk, or write to another one.");
    }
  });
}

}  // namespace graph_file

void write_graph_file(const Graph& graph, const std::filesystem::path& file) {
  graph_file::write_file(graph, {}, file);
}

void write_graph_file(const Graph& graph, const SourceMap& map, const std::filesystem::path& file) {
  graph_file::write_file(graph, {graph.communicator().is_root() ? &map : nullptr}, file);
}

}  // namespace sluice
