// The first rows of a file, from which its dialect is settled.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/fields.hpp"
#include "io/text/table.hpp"
#include "sluice/graph.hpp"

namespace sluice::text {

struct Line {
  std::uint64_t number = 0;
  std::string_view text;
};

struct SampleRow {
  Line line;
  bool flawed = false;  ///< it could not be split, and has no fields
  std::vector<std::string> fields;

  Fields views() const { return {fields.begin(), fields.end()}; }
};

/// How far a row is from being data. The sum over a sample tells which separator was meant, even
/// in a file with mistakes.
enum class Misfit { none, bad_value, unknown_vertex, bad_split, wrong_width };

/// The first rows as one separator splits them.
class Sample {
 public:
  /// Collective if there is a `graph`, which says what is a vertex. `lines` is the same on every
  /// rank, and outlives the sample.
  Sample(const std::vector<Line>& lines, Splitter splitter, const Table& table, const Graph* graph);

  const Table& table() const { return *table_; }
  const Splitter& splitter() const { return splitter_; }
  /// Without those that have only empty fields.
  const std::vector<SampleRow>& rows() const { return rows_; }
  /// R's write.table starts each row with its name, and leaves that column out of the header. The
  /// first of rows() then has an empty field added for it.
  bool has_row_names() const { return has_row_names_; }
  bool is_vertex(std::string_view field) const { return vertices_.contains(field); }

  /// Of fields in the table's order; none stand for a flawed row.
  Misfit misfit(const Fields& fields) const;
  bool is_data(const SampleRow& row) const { return misfit(row.views()) == Misfit::none; }

 private:
  void find_vertices(const Graph& graph, const Names& names);
  bool looks_written_by_r() const;

  const Table* table_;
  Splitter splitter_;
  std::vector<SampleRow> rows_;
  std::set<std::string, std::less<>> vertices_;
  bool has_row_names_ = false;
};

}  // namespace sluice::text
