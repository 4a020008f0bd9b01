#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "io/text/vertex_lookup.hpp"
#include "model/name_exchange.hpp"
#include "model/name_interner.hpp"
#include "parallel/collectives.hpp"
#include "sluice/text_input.hpp"

namespace sluice {
namespace {

/// Joins the seeds of each query on rank 0, where the queries keep their first-seen order.
class QueryCollector {
 public:
  /// Collective. `vertices[i]` is a seed of the query `names[i]`.
  void add(const Communicator& ranks, const Names& names, const std::vector<VertexId>& vertices) {
    std::vector<Range> to_root(ranks.size());
    to_root[0] = {0, names.size()};
    const Names all_names = all_to_all(ranks, names, to_root).names;
    const std::vector<VertexId> all_vertices = gather<VertexId>(ranks, vertices).items;
    for (std::size_t i = 0; i < all_names.size(); ++i) {
      seeds_.push_back({names_.intern(all_names[i]), all_vertices[i]});
    }
  }

  Queries queries() {
    std::sort(seeds_.begin(), seeds_.end(),
              [](const Seed& a, const Seed& b) { return a.query < b.query; });
    Queries all;
    std::vector<VertexId> vertices;
    for (auto seed = seeds_.begin(); seed != seeds_.end(); vertices.clear()) {
      const Index query = seed->query;
      for (; seed != seeds_.end() && seed->query == query; ++seed) vertices.push_back(seed->vertex);
      all.add(names_.names()[query], vertices);
    }
    return all;
  }

 private:
  struct Seed {
    Index query;
    VertexId vertex;
  };
  NameInterner names_;
  std::vector<Seed> seeds_;
};

}  // namespace

Queries read_queries(const std::filesystem::path& file, const Graph& graph,
                     const TextOptions& options) {
  const text::Table table{.form = "[query] vertex",
                          .columns = {{"query", "name"}, {"vertex", "node", "seed", "source"}},
                          .vertex_column = 1};
  const Communicator& ranks = graph.communicator();
  return together(ranks, [&] {
    text::TableReader reader(file, table, ranks, &graph, options);
    QueryCollector collector;
    while (reader.next_round()) {
      Names names;
      text::VertexLookup seeds;
      reader.for_each_row([&](const text::Fields& row, std::uint64_t line) {
        const bool named = row.size() > 1 && !row.front().empty();
        if (named) text::check_name(row.front(), "query");
        seeds.add(row.back(), line);
        names.push_back(named ? row.front() : row.back());
      });
      collector.add(ranks, names, seeds.find(graph, reader));
    }
    Queries queries = collector.queries();
    if (sum_over(ranks, queries.size()) == 0) {
      throw Error(Fault::bad_input, fmt::format("{} has no queries", reader.file_name()),
                  fmt::format("Write one seed on each line, as `{}`.", table.form));
    }
    return queries;
  });
}

}  // namespace sluice
