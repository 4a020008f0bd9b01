#include "io/text/header.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/text/characters.hpp"
#include "io/text/header_words.hpp"
#include "io/text/number.hpp"

namespace sluice::text {
namespace {

constexpr std::size_t max_title_rows = 10;

bool is_documented_header(const Sample& sample, const SampleRow& row) {
  const Table& table = sample.table();
  if (!has_header_words(table, row)) return false;
  if (!sample.is_data(row)) return true;
  // In a graph any two words make an edge, so there "from to" has to count as a header.
  return !table.vertex_column && row.fields.size() == 2 &&
         column_named(table, row.fields[0]).value_or(2) < 2 &&
         column_named(table, row.fields[1]).value_or(2) < 2;
}

/// The first row with a header's words; of several in a row the last, as a title may have them too.
std::optional<std::size_t> find_documented(const Sample& sample) {
  const std::vector<SampleRow>& rows = sample.rows();
  std::optional<std::size_t> found;
  bool after_data = false;
  for (std::size_t row = 0; row < std::min(rows.size(), max_title_rows + 1); ++row) {
    const bool is_data = sample.is_data(rows[row]);
    if (found && is_data) break;
    // Among the edges of a file in the native form, "source target" is one more edge.
    if (after_data && is_data && sample.splitter().separator() == '\t') continue;
    if (is_documented_header(sample, rows[row])) found = row;
    after_data = after_data || is_data;
  }
  return found;
}

/// A row that names channels: the first with several fields, if it has no vertex and no number.
std::optional<std::size_t> find_channel_names(const Sample& sample) {
  const auto is_numeric = [](const std::string& field) {
    return parse_number(field) || is_number_with_comma(field);
  };
  const std::vector<SampleRow>& rows = sample.rows();
  for (std::size_t row = 0; row < std::min(rows.size(), max_title_rows + 1); ++row) {
    const std::vector<std::string>& fields = rows[row].fields;
    if (fields.empty() || sample.is_vertex(fields[0])) break;
    if (std::any_of(fields.begin(), fields.end(), is_numeric)) break;
    if (fields.size() > 1 && row + 1 < rows.size()) return row;
  }
  return std::nullopt;
}

/// Set if skipping the rows up to the header might drop data.
std::optional<Error> doubt_skipping(const Sample& sample, std::size_t header, bool stated) {
  const std::vector<SampleRow>& rows = sample.rows();
  const std::string text = shown(trim(rows[header].line.text));
  for (std::size_t row = 0; row < header; ++row) {
    if (!sample.is_data(rows[row])) continue;
    return Error(Fault::bad_input,
                 fmt::format("{} looks like a header, but line {} above it can be read as data",
                             text, rows[row].line.number),
                 "Start a title with #, or pass --header no if the file has no header.");
  }
  if (stated || !sample.is_data(rows[header])) return std::nullopt;
  const std::vector<std::string>& words = rows[header].fields;
  for (std::size_t row = header + 1; row < rows.size(); ++row) {
    const std::vector<std::string>& fields = rows[row].fields;
    if (fields.size() < 2 || fields == words) continue;
    const auto ends = fields.begin() + 2;
    if (std::find_first_of(fields.begin(), ends, words.begin(), words.end()) == ends) continue;
    return Error(Fault::bad_input,
                 fmt::format("{} may be a header or an edge, as line {} has one of its names", text,
                             rows[row].line.number),
                 "Pass --header yes or --header no.");
  }
  return std::nullopt;
}

/// An unnamed first column holds the vertices or the row numbers; the second then tells which.
std::optional<Error> doubt_unnamed_column(const Sample& sample, const Header& header) {
  const std::vector<SampleRow>& rows = sample.rows();
  const std::vector<std::string>& words = rows[header.row].fields;
  if (header.documented || header.channels.size() < 2 || !is_index_word(words[0])) {
    return std::nullopt;
  }
  for (std::size_t row = header.row + 1; row < rows.size(); ++row) {
    if (rows[row].fields.size() < 2 || !sample.is_vertex(rows[row].fields[1])) return std::nullopt;
  }
  return Error(Fault::bad_input, "either of the first two columns may hold the vertices",
               "Write \"vertex\" above the one that does.");
}

}  // namespace

bool ColumnOrder::reorder(Fields& fields) const {
  const std::size_t given = fields.size();
  if (given > width) return false;
  for (const std::size_t place : places) {
    fields.push_back(place < given ? fields[place] : std::string_view());
  }
  fields.erase(fields.begin(), fields.begin() + static_cast<std::ptrdiff_t>(given));
  while (fields.size() > kept && fields.back().empty()) fields.pop_back();
  return true;
}

std::optional<Header> find_header(const Sample& sample, std::optional<bool> stated) {
  if (stated == false || sample.rows().empty()) return std::nullopt;
  std::optional<std::size_t> row = sample.has_row_names() ? 0 : find_documented(sample);
  if (!row && sample.table().has_channels) row = find_channel_names(sample);
  if (!row && stated == true) row = 0;
  if (!row) return std::nullopt;

  Header header{.row = *row, .documented = has_header_words(sample.table(), sample.rows()[*row])};
  header.objection = doubt_skipping(sample, *row, stated.has_value() || sample.has_row_names());
  if (!header.objection) {
    header.objection = assign_columns(sample.table(), sample.rows()[*row].fields, header);
  }
  if (!header.objection) header.objection = doubt_unnamed_column(sample, header);
  return header;
}

}  // namespace sluice::text
