#include "io/text/header_words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/text/characters.hpp"

namespace sluice::text {
namespace {

constexpr std::size_t absent = ColumnOrder::absent;

Error unclear(const Table& table, const std::string& problem) {
  return {Fault::bad_input, problem,
          fmt::format("Name the columns as in `{}`, and remove any others.", table.form)};
}

/// Whether rows need no arranging: the header has the first columns, in the native order.
bool is_native(const std::vector<std::size_t>& places, std::size_t width) {
  for (std::size_t column = 0; column < places.size(); ++column) {
    if (places[column] != (column < width ? column : absent)) return false;
  }
  return width <= places.size();
}

}  // namespace

std::optional<std::size_t> column_named(const Table& table, std::string_view word) {
  std::string letters(word);
  std::erase_if(letters, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    for (const std::string_view known : table.columns[column]) {
      if (is_word(letters, known)) return column;
    }
  }
  return std::nullopt;
}

bool has_header_words(const Table& table, const SampleRow& row) {
  if (row.fields.size() < table.min_fields) return false;
  const std::size_t words = row.fields.size() - (is_index_word(row.fields[0]) ? 1 : 0);

  const std::size_t documented =
      std::count_if(row.fields.begin(), row.fields.end(),
                    [&](const std::string& word) { return column_named(table, word).has_value(); });
  return documented >= std::clamp<std::size_t>(std::min(words, table.columns.size()), 1, 2);
}

std::optional<Error> assign_columns(const Table& table, const std::vector<std::string>& words,
                                    Header& header) {
  // Above weights with no other column of vertices, the unnamed one is theirs.
  const bool skips_index =
      !words.empty() && is_index_word(words[0]) && (header.documented || !table.has_channels);
  const std::size_t first = skips_index ? 1 : 0;
  std::vector<std::size_t> places(table.columns.size(), absent);
  std::vector<std::size_t> others;
  for (std::size_t place = first; place < words.size(); ++place) {
    const std::optional<std::size_t> column = column_named(table, words[place]);
    if (!column) {
      others.push_back(place);
    } else if (places[*column] == absent) {
      places[*column] = place;
    } else {
      return unclear(table, fmt::format("the header's {} and {} mean the same column",
                                        shown(words[places[*column]]), shown(words[place])));
    }
  }
  // An undocumented word stands for the column that is natively in its place. It may be left out
  // only if it cannot be any of the table's columns.
  for (const std::size_t place : others) {
    if (place - first < places.size() && places[place - first] == absent) {
      places[place - first] = place;
    } else if (table.has_channels) {
      places.push_back(place);
      header.channels.push_back(words[place]);
    } else if (std::find(places.begin(), places.end(), absent) == places.end()) {
      header.unused.push_back(words[place]);
    } else {
      return unclear(table, fmt::format("the header's {} is no known column", shown(words[place])));
    }
  }
  if (table.has_channels || !is_native(places, words.size())) {
    header.order = {places, words.size(), table.vertex_column ? *table.vertex_column + 1 : 0};
  }
  return std::nullopt;
}

}  // namespace sluice::text
