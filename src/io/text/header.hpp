#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "io/text/sample.hpp"
#include "sluice/error.hpp"

namespace sluice::text {

/// Where a header says that the table's columns are.
struct ColumnOrder {
  static constexpr std::size_t absent = ~std::size_t{0};

  /// For each column of the table, then each channel, its place in a row. Empty if rows are
  /// already in order.
  std::vector<std::size_t> places;
  std::size_t width = 0;  ///< of the header
  std::size_t kept = 0;   ///< fields that an arranged row keeps even if they are empty

  /// Puts a row in the table's order. False if it has more fields than the header.
  bool arrange(Fields& fields) const { return places.empty() || reorder(fields); }

 private:
  bool reorder(Fields& fields) const;
};

struct Header {
  std::size_t row = 0;      ///< in the sample; the rows before it are a title
  bool documented = false;  ///< it was known by its words
  ColumnOrder order{};
  std::vector<std::string> channels{};
  std::vector<std::string> unused{};  ///< columns that the table has no place for
  /// Why the file must be refused if it is really split this way.
  std::optional<Error> objection{};
};

/// `stated` is the user's word on whether there is one.
std::optional<Header> find_header(const Sample& sample, std::optional<bool> stated);

}  // namespace sluice::text
