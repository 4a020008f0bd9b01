// Settling how a file is written: its separator, and its header if it has one.
//
// The first rows are split by each separator in turn, and the reading with the fewest bad rows
// wins. If two readings have none and differ, the file is refused.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/text/header.hpp"
#include "sluice/text_input.hpp"

namespace sluice::text {

struct Dialect {
  Splitter splitter{no_separator, false};
  std::uint64_t header_line = 0;  ///< 0 if there is none; data starts after it
  std::string header_text{};
  ColumnOrder order{};
  std::vector<std::string> channels{};
  /// The header, or else the first row of data.
  std::uint64_t first_row_line = 0;
  std::size_t first_row_width = 0;
  /// Guesses that an error should name as its possible cause.
  bool separator_in_doubt = false, header_in_doubt = false;
  /// What the user should be told.
  std::vector<std::string> notes{};
  std::optional<std::string> warning{};
};

/// Collective if there is a `graph`. Every rank gives the same `lines` and gets the same answer.
Dialect settle_dialect(const std::string& file_name, const std::vector<Line>& lines,
                       const Table& table, const Graph* graph, const TextOptions& options);

}  // namespace sluice::text
