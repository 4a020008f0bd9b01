// Cutting a line into fields. Quoting is CSV's (RFC 4180) under every separator, within one line.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sluice/error.hpp"

namespace sluice::text {

using Fields = std::vector<std::string_view>;

/// The separator of a file whose every line is one field.
inline constexpr char no_separator = '\n';

/// Why a line cannot be split. The last three arise only from a separator that was guessed.
enum class Flaw { none, open_quote, text_after_quote, tab, stray_separator, cut_brackets };

class Splitter {
 public:
  /// With a `guessed` separator, a line that looks as if it had another one is flawed.
  Splitter(char separator, bool guessed);

  /// Leaves out empty fields at the end. The fields are valid until the next call.
  Flaw split(std::string_view line, Fields& fields);
  Error explain(Flaw flaw, std::string_view line) const;

  /// The same in one pass, for the usual row: ASCII, with no empty field and nothing to trim,
  /// unquote or doubt. Returns the first of `lines`, which ends in LF, or nothing if it is any
  /// other line.
  std::string_view split_bare_line(std::string_view lines, Fields& fields) const;

  char separator() const { return separator_; }
  bool guessed() const { return guessed_; }
  /// "tabs", "commas"...
  std::string_view separator_name() const;

 private:
  bool is_cautious() const { return guessed_ && separator_ != '\t'; }

  std::size_t field_length(std::string_view rest) const;
  Flaw pop_quoted(std::string_view& rest, std::string_view& field);
  Flaw doubt(std::string_view field, int& open_brackets) const;

  char separator_;
  bool guessed_;
  std::array<bool, 256> bare_{};  // the bytes that mean nothing but themselves
  std::string unquoted_;
};

}  // namespace sluice::text
