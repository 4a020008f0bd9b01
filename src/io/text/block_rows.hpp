#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/text/block_source.hpp"
#include "io/text/dialect.hpp"

namespace sluice::text {

struct BadLine {
  std::uint64_t number;
  Error error;
  /// Not set if the line is no text at all, which no guess about the dialect can explain.
  std::optional<std::string_view> text;
};

/// The rows of one block. Each thread has its own.
class BlockRows {
 public:
  BlockRows(const Block& block, const Table& table, const Dialect& dialect)
      : table_(table),
        dialect_(dialect),
        splitter_(dialect.splitter),
        rest_(block.text),
        number_(block.first_line - 1) {}

  /// Calls `visit(fields, line)` for each row. The fields are in the table's order, and are as many
  /// as it allows. It stops at the first bad line, which may be one for which `visit` throws.
  template <class Visit>
  void for_each(Visit visit) {
    try {
      while (!rest_.empty()) {
        if (next_line()) visit(fields_, number_);
      }
    } catch (const Error& error) {
      bad_line_ = {number_, error, line_};
    }
  }

  const std::optional<BadLine>& bad_line() const { return bad_line_; }

 private:
  /// False if the line holds no data.
  bool next_line() {
    ++number_;
    line_ = splitter_.split_bare_line(rest_, fields_);
    if (line_.empty()) {
      if (!split_other_line()) return false;
    } else {
      rest_.remove_prefix(line_.size() + 1);
      if (number_ <= dialect_.header_line) return false;
    }
    if (dialect_.header_line != 0) check_is_not_header();
    const std::size_t width = fields_.size();
    if (!dialect_.order.arrange(fields_) || !table_.allows(fields_.size())) refuse_width(width);
    return true;
  }

  bool split_other_line();
  void check_is_not_header() const;
  [[noreturn]] void refuse_width(std::size_t fields) const;

  const Table& table_;
  const Dialect& dialect_;
  Splitter splitter_;
  std::string_view rest_, line_;
  std::uint64_t number_;  // of `line_`
  Fields fields_;
  std::optional<BadLine> bad_line_;
};

}  // namespace sluice::text
