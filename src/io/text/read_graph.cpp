#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "io/text/characters.hpp"
#include "io/text/retyped_numbers.hpp"
#include "io/text/table_reader.hpp"
#include "model/graph_draft.hpp"
#include "sluice/text_input.hpp"

namespace sluice {
namespace text {
namespace {

enum Column : std::size_t { from, to, label, site };

constexpr std::string_view source_label = "src";

std::optional<EdgeKind> kind_of(const Fields& row) {
  static constexpr std::array<std::pair<std::string_view, EdgeKind>, 8> labels{{
      {"a", EdgeKind::flow},
      {"flow", EdgeKind::flow},
      {"call_i", EdgeKind::call},
      {"call", EdgeKind::call},
      {"ret_i", EdgeKind::ret},
      {"ret", EdgeKind::ret},
      {"return", EdgeKind::ret},
      {"jump", EdgeKind::jump},
  }};
  if (row.size() <= label) return EdgeKind::flow;
  for (const auto& [word, kind] : labels) {
    if (word.size() == row[label].size() && is_word(row[label], word)) return kind;
  }
  return std::nullopt;
}

bool has_known_label(const Fields& row) {
  return kind_of(row) || is_word(row[label], source_label);
}

/// Any row that is not an edge.
void add_source(const Fields& row, GraphDraft& draft) {
  if (!has_known_label(row)) {
    check_name(row[label], "label");
    throw Error(Fault::bad_input, fmt::format("unknown label {}", shown(row[label])),
                "Use flow, call, return, jump or src, and put quotes round a name that holds the "
                "separator.");
  }
  if (row[from] != row[to]) {
    throw Error(Fault::bad_input,
                fmt::format("src marks one vertex, but this line has {} and {}", shown(row[from]),
                            shown(row[to])),
                "Write the source's name twice, as in `v v src`.");
  }
  draft.add_source(row[from]);
}

void add_row(const Fields& row, GraphDraft& draft) {
  check_name(row[from], "first vertex");
  check_name(row[to], "second vertex");
  const std::optional<EdgeKind> kind = kind_of(row);
  if (!kind) {
    add_source(row, draft);
  } else if (!has_site(*kind)) {
    draft.add_edge(row[from], row[to], *kind, {});
  } else if (row.size() > site) {
    check_name(row[site], "site");
    draft.add_edge(row[from], row[to], *kind, row[site]);
  } else {
    throw Error(Fault::bad_input, fmt::format("the {} edge has no site", row[label]),
                "Add a fourth field that names the call site.");
  }
}

}  // namespace
}  // namespace text

Graph read_graph(const std::filesystem::path& file, const Communicator& ranks,
                 const TextOptions& options) {
  const text::Table table{.form = "from to [label [site]]",
                          .columns = {{"from", "source", "src"},
                                      {"to", "target", "dst", "dest", "destination"},
                                      {"label", "kind", "type"},
                                      {"site", "callsite"}},
                          .min_fields = 2,
                          .accepts = text::has_known_label};
  return together(ranks, [&] {
    text::TableReader reader(file, table, ranks, nullptr, options);
    std::vector<GraphDraft> drafts(host_threads());
    while (reader.next_round()) {
      reader.share_rows(drafts, [](GraphDraft& draft, const text::Fields& row, auto /*line*/) {
        text::add_row(row, draft);
      });
    }
    Graph graph = build_graph(ranks, drafts);
    if (graph.vertex_count() == 0) {
      throw Error(Fault::bad_input, fmt::format("{} has no edges", reader.file_name()),
                  fmt::format("Write one edge on each line, as `{}`.", table.form));
    }
    if (const auto doubt = text::find_retyped_numbers(graph); doubt && ranks.is_root()) {
      text::warn(options, fmt::format("{}: {}", reader.file_name(), *doubt));
    }
    return graph;
  });
}

}  // namespace sluice
