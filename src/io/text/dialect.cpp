#include "io/text/dialect.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "io/text/characters.hpp"
#include "io/text/header_words.hpp"
#include "io/text/line_source.hpp"
#include "io/text/retyped_numbers.hpp"

namespace sluice::text {
namespace {

constexpr std::string_view separators = "\t,; ";

struct Reading {
  Sample sample;
  std::optional<Header> header;
  std::size_t bad_rows = 0;
  std::size_t doubtful_rows = 0;  ///< skipped for a header that has no documented words
  std::size_t penalty = 0;

  bool splits_a_row() const {
    return std::any_of(sample.rows().begin(), sample.rows().end(), [](const SampleRow& row) {
      return row.fields.size() > 1 && !row.fields[0].empty();
    });
  }
  /// Documented words with this separator beside them leave no doubt about it.
  bool is_declared() const {
    if (header && sample.has_row_names()) return true;
    return header && header->documented &&
           sample.rows()[header->row].line.text.find(sample.splitter().separator()) !=
               std::string_view::npos;
  }
  bool is_tab_separated() const { return sample.splitter().separator() == '\t' && splits_a_row(); }
  auto rank() const { return std::tuple(bad_rows + doubtful_rows, penalty, !is_declared()); }
};

Reading grade(Sample graded, std::optional<bool> stated_header) {
  Reading reading{std::move(graded), {}};
  const Sample& sample = reading.sample;
  const std::optional<Header>& header = reading.header = find_header(sample, stated_header);
  const std::size_t first = header ? header->row + 1 : 0;
  if (header && !header->documented) {
    reading.doubtful_rows = first;
    reading.penalty = first * static_cast<std::size_t>(Misfit::wrong_width);
  }
  for (std::size_t row = first; row < sample.rows().size(); ++row) {
    Fields fields = sample.rows()[row].views();
    const bool arranged = !header || header->order.arrange(fields);
    const Misfit misfit = arranged ? sample.misfit(fields) : Misfit::bad_value;
    reading.bad_rows += misfit == Misfit::none ? 0 : 1;
    reading.penalty += static_cast<std::size_t>(misfit);
  }
  return reading;
}

/// The readings that the rules allow, the best one first.
std::vector<Reading> ranked_readings(const std::vector<Line>& lines, const Table& table,
                                     const Graph* graph, const TextOptions& options) {
  std::vector<Reading> readings;
  const auto read = [&](char separator, bool guessed) {
    return grade(Sample(lines, {separator, guessed}, table, graph), options.header);
  };
  // Once a reading is presumed, only a header can call for another.
  bool presumed = table.is_list();
  if (table.is_list()) readings.push_back(read(no_separator, false));
  for (const char separator : separators) {
    if (!table.is_list() && options.separator.value_or(separator) != separator) continue;
    Reading reading = read(separator, separator != options.separator);
    // Above a list, "sink names" is a title and not two columns.
    if (table.is_list() && separator == ' ' && !reading.sample.has_row_names()) continue;
    if (presumed && !reading.is_declared()) continue;
    presumed = presumed || reading.is_tab_separated();
    readings.push_back(std::move(reading));
  }
  std::stable_sort(readings.begin(), readings.end(),
                   [](const Reading& a, const Reading& b) { return a.rank() < b.rank(); });
  return readings;
}

void refuse_if_ambiguous(const std::string& file_name, const Reading& best, const Reading& other) {
  if (best.bad_rows > 0 || best.rank() != other.rank()) return;
  const std::vector<SampleRow>& rows = best.sample.rows();
  const auto [row, other_row] = std::mismatch(
      rows.begin(), rows.end(), other.sample.rows().begin(), other.sample.rows().end(),
      [](const SampleRow& a, const SampleRow& b) { return a.fields == b.fields; });
  if (row == rows.end()) return;
  const auto way = [](const Reading& reading) {
    if (!reading.splits_a_row()) return std::string("as one name");
    return fmt::format("split at {}", reading.sample.splitter().separator_name());
  };
  throw located(file_name, row->line.number,
                {Fault::bad_input,
                 fmt::format("{} can be read in two ways: {} or {}", shown(trim(row->line.text)),
                             way(best), way(other)),
                 "Choose with --separator tab, space, comma or semicolon."});
}

std::vector<std::string> notes_on(const std::string& file_name, const Reading& reading,
                                  bool stated_header) {
  std::vector<std::string> notes;
  const auto note = [&](std::size_t row, std::string_view what, std::string_view text) {
    notes.push_back(fmt::format("{}:{}: {} {}", file_name, reading.sample.rows()[row].line.number,
                                what, shown(trim(text))));
  };
  const std::vector<SampleRow>& rows = reading.sample.rows();
  if (const std::optional<Header>& header = reading.header) {
    for (std::size_t row = 0; row <= header->row; ++row) {
      note(row, row < header->row ? "skipped the title" : "skipped the header",
           rows[row].line.text);
    }
    for (const std::string& word : header->unused) note(header->row, "ignored the column", word);
  } else if (!stated_header && !rows.empty() && has_header_words(reading.sample.table(), rows[0])) {
    note(0, "found data, not a header, in", rows[0].line.text);
  }
  return notes;
}

/// Whether the first row has words where all the others have numbers. Where a graph is at hand,
/// such a row fails as an unknown vertex instead.
bool starts_with_words_above_numbers(const Sample& sample) {
  const auto numbers_in = [](const SampleRow& row) {
    return row.fields.size() < 2
               ? 1
               : (looks_numeric(row.fields[0]) ? 1 : 0) + (looks_numeric(row.fields[1]) ? 1 : 0);
  };
  const std::vector<SampleRow>& rows = sample.rows();
  return rows.size() > 1 && numbers_in(rows[0]) == 0 &&
         std::all_of(rows.begin() + 1, rows.end(),
                     [&](const SampleRow& row) { return numbers_in(row) == 2; });
}

}  // namespace

Dialect settle_dialect(const std::string& file_name, const std::vector<Line>& lines,
                       const Table& table, const Graph* graph, const TextOptions& options) {
  if (options.separator && separators.find(*options.separator) == std::string_view::npos) {
    throw Error(Fault::bad_input, fmt::format("{:?} cannot be a separator", *options.separator),
                "Choose a tab, a space, a comma or a semicolon.");
  }
  const std::vector<Reading> readings = ranked_readings(lines, table, graph, options);
  const Reading& best = readings.front();
  for (const Reading& other : readings) refuse_if_ambiguous(file_name, best, other);

  Dialect dialect{.splitter = best.sample.splitter(),
                  .notes = notes_on(file_name, best, options.header.has_value())};
  if (best.sample.rows().empty()) return dialect;
  const SampleRow& first = best.sample.rows()[best.header ? best.header->row : 0];
  dialect.first_row_line = first.line.number;
  dialect.separator_in_doubt =
      dialect.splitter.guessed() && !best.is_declared() && !best.is_tab_separated();
  dialect.header_in_doubt =
      !best.header && !options.header && !(table.has_channels && first.fields.size() > 1);
  if (dialect.header_in_doubt && graph == nullptr && best.bad_rows == 0 &&
      starts_with_words_above_numbers(best.sample)) {
    dialect.warning = fmt::format(
        "{}:{}: {} is read as data, though all the rows below it have numbers; pass --header yes "
        "or --header no",
        file_name, first.line.number, shown(trim(first.line.text)));
  }
  dialect.first_row_width = first.fields.size();
  if (best.header) {
    if (best.header->objection)
      throw located(file_name, first.line.number, *best.header->objection);
    dialect.header_line = first.line.number;
    dialect.header_text = trim(first.line.text);
    dialect.order = best.header->order;
    dialect.channels = best.header->channels;
  }
  return dialect;
}

}  // namespace sluice::text
