#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "io/text/vertex_lookup.hpp"
#include "model/name_exchange.hpp"
#include "model/name_groups.hpp"
#include "model/pack_names.hpp"
#include "parallel/collectives.hpp"
#include "sluice/text_input.hpp"
#include "threads/radix_sort.hpp"
#include "threads/region.hpp"

namespace sluice {
namespace {

struct SeedRows {
  void append(const SeedRows& later) {
    queries.append(later.queries);
    seeds.append(later.seeds);
  }

  Names queries;
  text::VertexLookup seeds;
};

void add_seed(SeedRows& rows, const text::Fields& row, std::uint64_t line) {
  const bool named = row.size() > 1 && !row.front().empty();
  if (named) text::check_name(row.front(), "query");
  rows.seeds.add(row.back(), line);
  rows.queries.push_back(named ? row.front() : row.back());
}

/// `vertices[i]` is a seed of the query `names[i]`. The queries keep their first-seen order.
Queries join_seeds(const Names& names, const std::vector<VertexId>& vertices) {
  const NameGroups groups(names);
  struct Query {
    Index first_row, group;
  };
  Buffer<Query> queries(groups.size());
  for_each_index(queries.size(), [&](std::uint64_t group) {
    queries[group] = {groups[group].front(), static_cast<Index>(group)};
  });
  radix_sort(queries, [](const Query& query) { return query.first_row; });

  // Each query's seeds are sorted where they have room with their repeats, and are then packed.
  const auto rows_of = [&](std::uint64_t query) { return groups[queries[query].group]; };
  const auto room = starts_of(queries.size(), [&](auto query) { return rows_of(query).size(); });
  Buffer<VertexId> given(vertices.size());
  Buffer<Index> counts(queries.size());
  for_each_index(queries.size(), [&](std::uint64_t query) {
    VertexId *const begin = &given[room[query]], *end = begin;
    for (const Index row : rows_of(query)) *end++ = vertices[row];
    std::sort(begin, end);
    counts[query] = static_cast<Index>(std::unique(begin, end) - begin);
  });
  Buffer<std::uint64_t> starts =
      starts_of(queries.size(), [&](auto query) { return counts[query]; });
  Buffer<VertexId> seeds(starts.back());
  for_each_index(queries.size(), [&](std::uint64_t query) {
    std::copy_n(&given[room[query]], counts[query], &seeds[starts[query]]);
  });
  return Queries::packed(
      pack_names(queries.size(), [&](auto query) { return names[queries[query].first_row]; }),
      std::move(starts), std::move(seeds));
}

}  // namespace

Queries read_queries(const std::filesystem::path& file, const Graph& graph,
                     const TextOptions& options) {
  const text::Table table{.form = "[query] vertex",
                          .columns = {{"query", "name"}, {"vertex", "node", "seed", "source"}},
                          .vertex_column = 1};
  const Communicator& ranks = graph.communicator();
  const Region region("read other inputs");
  return together(ranks, [&] {
    text::TableReader reader(file, table, ranks, &graph, options);
    Names names;  // of every row, on rank 0
    std::vector<VertexId> seeds;
    while (reader.next_round()) {
      const auto rows = reader.collect_rows<SeedRows>(add_seed);
      const auto found = gather<VertexId>(ranks, rows.seeds.find(graph, reader)).items;
      seeds.insert(seeds.end(), found.begin(), found.end());
      names.append(gather(ranks, rows.queries));
    }
    Queries queries = join_seeds(names, seeds);
    if (sum_over(ranks, queries.size()) == 0) {
      throw Error(Fault::bad_input, fmt::format("{} has no queries", reader.file_name()),
                  fmt::format("Write one seed on each line, as `{}`.", table.form));
    }
    return queries;
  });
}

}  // namespace sluice
