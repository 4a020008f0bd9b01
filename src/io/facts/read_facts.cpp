#include <algorithm>

#include <fmt/format.h>

#include "io/facts/review.hpp"
#include "io/text/characters.hpp"
#include "io/text/table_reader.hpp"
#include "model/explode.hpp"
#include "parallel/agreement.hpp"
#include "sluice/facts_input.hpp"

namespace sluice {
namespace facts {
namespace {

/// Any words would make a row of data, so these have to count as a header.
bool is_not_header(const text::Fields& row) {
  const auto has = [&](std::string_view word) {
    return std::any_of(row.begin(), row.end(),
                       [&](std::string_view field) { return text::is_word(field, word); });
  };
  return !((has("proc") || has("procedure")) && (has("block") || (row.size() == 2 && has("fact"))));
}

FactRow row_of(const Schema& schema, const text::Fields& fields, std::uint64_t line) {
  FactRow row{.table = schema.table, .line = line};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].empty()) text::refuse_name(fields[i], fmt::format("name in column {}", i + 1));
    row.*schema.columns[i].field = fields[i];
  }
  // Only a procedure's name starts a line, where # would start a comment.
  text::check_name(row.proc, "procedure");
  if (!row.callee.empty()) text::check_name(row.callee, "callee");
  return row;
}

void read_table(const std::filesystem::path& file, const Schema& schema, const Communicator& ranks,
                TextOptions options, Procedures& procedures) {
  text::Table table{.form = schema.form,
                    .columns = {},
                    .min_fields = schema.columns.size(),
                    .tabs_only = true,
                    .accepts = is_not_header};
  for (const Column& column : schema.columns) table.columns.push_back(column.words);
  options.separator = '\t';
  text::TableReader reader(file, table, ranks, nullptr, options);
  while (reader.next_round()) {
    reader.for_each_row([&](const text::Fields& fields, std::uint64_t line) {
      procedures.add(row_of(schema, fields, line));
    });
    procedures.exchange();
  }
}

/// The rows are freed on return, before the graph needs the memory.
GraphBuilder explode_folder(const std::filesystem::path& folder, const Communicator& ranks,
                            const TextOptions& options) {
  const TableFiles files = find_tables(folder, ranks, options);
  Procedures procedures(ranks);
  for (std::size_t table = 0; table < table_count; ++table) {
    if (files[table].empty()) continue;
    read_table(files[table], schemas()[table], ranks, options, procedures);
  }
  procedures.group();
  review(procedures, files, ranks, options);
  GraphBuilder builder;
  explode(procedures, builder);
  return builder;
}

}  // namespace
}  // namespace facts

Graph read_facts(const std::filesystem::path& folder, const Communicator& ranks,
                 const TextOptions& options) {
  return together(ranks, [&] {
    Graph graph = facts::explode_folder(folder, ranks, options).build(ranks);
    if (graph.vertex_count() == 0) {
      throw Error(Fault::bad_input,
                  fmt::format("the tables in {} name no block", text::display_name(folder)),
                  "Give each procedure a row in entry.facts, and its edges in cfg.facts.");
    }
    return graph;
  });
}

}  // namespace sluice
